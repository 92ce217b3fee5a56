#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "engine/base/file_format.hpp"
#include "engine/base/json.hpp"
#include "engine/base/spelling.hpp"
#include "engine/base/text.hpp"
#include "engine/render/image.hpp"
#include "engine/render/pixel_art.hpp"
#include "engine/render/sprite_orientation.hpp"
#include "engine/render/terrain.hpp"

namespace gridwright {
namespace {

constexpr int kLongestFrame = 3'600'000;
constexpr std::size_t kMostFrames = 4096;
constexpr std::size_t kMostTerrainTiles = 4096;

/// A part of the document, and where it is.
struct MapPart {
  const Value& value;
  std::string path;

  MapPart operator[](std::string_view key) const { return {value[key], pointer_to(path, key)}; }
  MapPart item(std::size_t index) const { return {value.items()[index], pointer_to(path, index)}; }
  std::size_t size() const { return value.items().size(); }
  explicit operator bool() const { return !value.is_null(); }
};

/// Keeps the first fault, and goes on with harmless values.
class TextureMapReader {
 public:
  Result<TextureMap> read(const MapPart& document) {
    check_keys(document, {"$schema", "format", "version", "name", "base", "cell_size", "shows_aids", "background",
                          "sheets", "entries", "group_rules", "group_colours"});
    map_.name = document["name"].value.text();
    map_.base = text(document["base"]);
    map_.cell_size = whole(document["cell_size"], 0, kLargestImageSide, 0);
    map_.shows_aids = flag(document["shows_aids"], false);
    if (document["background"]) map_.background = colour(document["background"]);
    read_groups(document);
    const MapPart sheets = list(document["sheets"]);
    for (std::size_t i = 0; i < sheets.size() && !error_; ++i) read_sheet(sheets.item(i));
    const MapPart entries = list(document["entries"]);
    if (!entries && !sheets && map_.base.empty()) fail(entries, "must be a list");
    for (std::size_t i = 0; i < entries.size() && !error_; ++i) map_.entries.push_back(entry(entries.item(i)));
    if (!error_) give_frames_to_sheets(entries);
    if (error_) return *error_;
    return std::move(map_);
  }

 private:
  void fail(const MapPart& part, std::string message) {
    if (!error_) error_ = Error{"", part.path, std::move(message)};
  }

  void check_keys(const MapPart& object, const std::vector<std::string>& known) {
    if (!object.value.is_object()) fail(object, "must be an object");
    if (!error_) error_ = unknown_key(object.value, object.path, known);
  }

  MapPart list(const MapPart& part) {
    if (part && !part.value.is_list()) fail(part, "must be a list");
    return part;
  }

  std::string text(const MapPart& part) {
    if (part && !part.value.is_text()) fail(part, "must be text, not " + excerpt(part.value));
    return part.value.text();
  }

  bool flag(const MapPart& part, bool otherwise) {
    if (part && !part.value.is_bool()) fail(part, "must be true or false");
    return part ? part.value.flag() : otherwise;
  }

  /// Without `otherwise`, it has to be there.
  int whole(const MapPart& part, int least, int most, std::optional<int> otherwise = {}) {
    if (!part && otherwise) return *otherwise;
    const std::optional<std::int64_t> number = part.value.integer();
    if (number && *number >= least && *number <= most) return static_cast<int>(*number);
    fail(part, fmt::format("must be a whole number from {} to {}, not {}", least, most, excerpt(part.value)));
    return least;
  }

  int tile_number(const MapPart& part) { return whole(part, 0, kLargestTileNumber); }

  Size size(const MapPart& part, int least, Size otherwise) {
    if (!part) return otherwise;
    if (part.size() == 2)
      return {whole(part.item(0), least, kLargestImageSide), whole(part.item(1), least, kLargestImageSide)};
    if (!part.value.is_number()) fail(part, "must be [width, height] in pixels, or one number for both");
    const int side = whole(part, least, kLargestImageSide);
    return {side, side};
  }

  std::optional<Vec2> point(const MapPart& part) {
    if (!part) return std::nullopt;
    const auto fits = [](const Value& item) {
      return item.is_number() && std::abs(item.number()) <= kLargestImageSide;
    };
    if (part.size() == 2 && std::ranges::all_of(part.value.items(), fits))
      return Vec2{part.item(0).value.number(), part.item(1).value.number()};
    fail(part, fmt::format("must be [x, y] in pixels, from -{0} to {0}", kLargestImageSide));
    return std::nullopt;
  }

  std::vector<std::string> names(const MapPart& part, std::string_view of_what) {
    if ((part && !part.value.is_list()) || !std::ranges::all_of(part.value.items(), &Value::is_text))
      fail(part, fmt::format("must be a list of {}", of_what));
    std::vector<std::string> found;
    for (const Value& name : part.value.items()) found.push_back(name.text());
    return found;
  }

  std::size_t choice(const MapPart& part, std::string_view kind, std::span<const std::string_view> valid) {
    const auto found = std::ranges::find(valid, part.value.text());
    if (found != valid.end()) return static_cast<std::size_t>(found - valid.begin());
    fail(part, fmt::format("the {} must be one of {}, not {}", kind, join({valid.begin(), valid.end()}, ", "),
                           excerpt(part.value)));
    return 0;
  }

  Rgba colour(const MapPart& part) {
    const std::optional<Rgba> parsed = parse_colour(part.value.text());
    if (!parsed) fail(part, "must be a colour such as \"#ff8800\"");
    return parsed.value_or(Rgba{});
  }

  std::optional<Region> region(const MapPart& part) {
    if (!part) return std::nullopt;
    std::vector<int> numbers;
    for (const Value& item : part.value.items()) {
      numbers.push_back(
          static_cast<int>(std::clamp<std::int64_t>(item.integer().value_or(-1), -1, kLargestImageSide + 1)));
    }
    if (numbers.size() == 4 && std::min(numbers[0], numbers[1]) >= 0 && std::min(numbers[2], numbers[3]) >= 1)
      return Region{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    fail(part, "must be [x, y, width, height] in pixels");
    return std::nullopt;
  }

  /// From an object's `frames` and `milliseconds`.
  std::vector<Frame> frames(const MapPart& object) {
    const MapPart listed = list(object["frames"]);
    if (object["milliseconds"] && !listed) fail(object["milliseconds"], "only goes with frames");
    if (listed.size() > kMostFrames) fail(listed, fmt::format("an animation has at most {} frames", kMostFrames));
    const int usual = whole(object["milliseconds"], 0, kLongestFrame, Frame{}.milliseconds);
    std::vector<Frame> found;
    for (std::size_t i = 0; i < listed.size() && !error_; ++i) {
      const MapPart frame = listed.item(i);
      if (frame.size() == 2) {
        found.push_back({tile_number(frame.item(0)), whole(frame.item(1), 0, kLongestFrame)});
      } else if (frame.value.is_number()) {
        found.push_back({tile_number(frame), usual});
      } else {
        fail(frame, "must be a tile's number, or [tile, milliseconds]");
      }
    }
    return found;
  }

  void read_groups(const MapPart& document) {
    if (document["group_rules"]) map_.group_rules = names(document["group_rules"], "names");
    const MapPart colours = document["group_colours"];
    if (colours && !colours.value.is_object()) fail(colours, "must be an object from group to colour");
    for (const auto& [group, value] : colours.value.members())
      map_.group_colours[group] = colour({value, pointer_to(colours.path, group)});
  }

  void read_sheet(const MapPart& object) {
    check_keys(object, {"name", "image", "tile_size", "margin", "spacing", "cell_size", "offset", "columns",
                        "transparent", "tiles"});
    Sheet sheet{text(object["name"]), text(object["image"])};
    if (sheet.name.empty()) fail(object, "a sheet needs a name");
    if (!sheet_numbers_.emplace(sheet.name, map_.sheets.size()).second)
      fail(object["name"], "another sheet is named " + excerpt(sheet.name));
    sheet.tile = size(object["tile_size"], 1, sheet.tile);
    sheet.margin = whole(object["margin"], 0, kLargestImageSide, 0);
    sheet.spacing = whole(object["spacing"], 0, kLargestImageSide, 0);
    sheet.cell = size(object["cell_size"], 0, {});
    const Vec2 offset = point(object["offset"]).value_or(Vec2{});
    sheet.offset = {static_cast<int>(std::lround(offset.x)), static_cast<int>(std::lround(offset.y))};
    sheet.columns = whole(object["columns"], 0, kLargestImageSide, 0);
    if (object["transparent"]) sheet.transparent = colour(object["transparent"]);
    const MapPart tiles = object["tiles"];
    if (tiles && !tiles.value.is_object()) fail(tiles, "must be an object from a tile's number to what sets it apart");
    for (const auto& [key, value] : tiles.value.members()) {
      const MapPart tile{value, pointer_to(tiles.path, key)};
      int number = -1;
      std::from_chars(key.data(), key.data() + key.size(), number);
      if (number < 0 || number > kLargestTileNumber || std::to_string(number) != key)
        fail(tile, "the key must be a tile's number");
      check_keys(tile, {"image", "region", "frames", "milliseconds"});
      sheet.tiles[number] = {text(tile["image"]), region(tile["region"]), frames(tile)};
    }
    map_.sheets.push_back(std::move(sheet));
  }

  /// For the keys that cannot be read without it.
  Sheet* sheet_for(const MapPart& part, const std::string& name) {
    if (const auto found = sheet_numbers_.find(name); found != sheet_numbers_.end()) return &map_.sheets[found->second];
    fail(part, fmt::format("needs the sheet {} to be among this map's sheets", excerpt(name)));
    return nullptr;
  }

  Terrain laid_out(const MapPart& object, const std::string& sheet_name) {
    std::vector<std::string_view> known;
    for (const TerrainLayout& layout : terrain_layouts()) known.push_back(layout.name);
    const TerrainLayout& layout = terrain_layouts()[choice(object["layout"], "layout", known)];
    const int first = whole(object["first"], 0, kLargestTileNumber, 0);
    if (object["kind"]) fail(object["kind"], "the layout says this already");
    const Sheet* sheet = sheet_for(object["layout"], sheet_name);
    if (sheet == nullptr) return {};
    if (sheet->columns == 0) fail(object["layout"], "a layout needs its sheet to say how many \"columns\" it has");
    const std::optional<Terrain> made = terrain_from_layout(layout, first, sheet->columns);
    if (!made) {
      fail(object["first"], fmt::format("{} is {} tiles wide, and does not fit from tile {} in {}", layout.name,
                                        layout.size.width, first, counted(sheet->columns, "column")));
    }
    return made.value_or(Terrain{});
  }

  Terrain::Match match(const MapPart& part) {
    if (part.size() != 2 && part.size() != 3) {
      fail(part, "must be [mask, tile] or [mask, tile, weight]");
      return {};
    }
    Terrain::Match found{static_cast<std::uint8_t>(whole(part.item(0), 0, 255)), tile_number(part.item(1))};
    if (part.size() == 2) return found;
    found.weight = part.item(2).value.number();
    if (!part.item(2).value.is_number() || found.weight < 0 || found.weight > 1e9)
      fail(part.item(2), "a weight must be a number from 0 to 1000000000");
    return found;
  }

  Terrain terrain(const MapPart& object, const std::string& sheet_name) {
    check_keys(object, {"layout", "first", "kind", "tiles", "joins", "joins_outside"});
    Terrain made;
    if (object["layout"]) {
      made = laid_out(object, sheet_name);
    } else {
      if (!object["kind"] || object["first"]) fail(object, "a terrain needs a layout, or a kind and tiles");
      made.kind = static_cast<Terrain::Kind>(choice(object["kind"], "kind", kTerrainKinds));
    }
    const MapPart tiles = list(object["tiles"]);
    if (made.matches.size() + tiles.size() > kMostTerrainTiles)
      fail(tiles, fmt::format("a terrain has at most {} tiles", kMostTerrainTiles));
    for (std::size_t i = 0; i < tiles.size() && !error_; ++i) made.matches.push_back(match(tiles.item(i)));
    made.joins = names(object["joins"], "appearances");
    made.joins_outside = flag(object["joins_outside"], true);
    return made;
  }

  void read_tiles(const MapPart& object, TextureEntry& made) {
    const auto given = std::ranges::count_if(std::array{"tile", "tiles", "frames", "terrain"},
                                             [&](const char* key) { return static_cast<bool>(object[key]); });
    if (made.sheet.empty() && (given > 0 || object["sheet"])) fail(object, "tiles need the name of their sheet");
    if (!made.sheet.empty() && given != 1) fail(object, "a sheet needs one of tile, tiles, frames and terrain");
    if (object["tile"]) made.tiles = {tile_number(object["tile"])};
    const MapPart tiles = list(object["tiles"]);
    for (std::size_t i = 0; i < tiles.size() && !error_; ++i) made.tiles.push_back(tile_number(tiles.item(i)));
    if (object["terrain"]) made.terrain = terrain(object["terrain"], made.sheet);
    if (std::vector<Frame> shown = frames(object); !shown.empty()) {
      made.tiles = {shown.front().tile};
      animated_[map_.entries.size()] = std::move(shown);
    }
  }

  void check_row(const MapPart& part, const PixelArt& art) {
    const std::string& row = part.value.text();
    const std::string allowed = std::string(".0123456789").substr(0, art.colours.size() + 1);
    if (row.find_first_not_of(allowed) != std::string::npos) {
      fail(part, fmt::format("a pixel is \".\" or the number of a colour, from 0, and this entry has {}",
                             counted(std::ssize(art.colours), "colour")));
    }
    if (row.empty() || row.size() > kLargestPixelArtSide)
      fail(part, fmt::format("a row has 1 to {} pixels", kLargestPixelArtSide));
    if (row.size() != art.rows.front().size())
      fail(part,
           fmt::format("has {}, and the first row {}", counted(std::ssize(row), "pixel"), art.rows.front().size()));
  }

  /// From an entry's `pixels` and `colours`.
  std::optional<PixelArt> pixel_art(const MapPart& object) {
    const MapPart rows = object["pixels"];
    const MapPart colours = list(object["colours"]);
    if (colours && !rows) fail(colours, "only goes with pixels");
    if (!rows) return std::nullopt;
    PixelArt art{{}, names(rows, "rows, each a text")};
    if (art.rows.empty() || art.rows.size() > kLargestPixelArtSide)
      fail(rows, fmt::format("must have 1 to {} rows", kLargestPixelArtSide));
    if (colours.size() > kMostPixelArtColours)
      fail(colours, fmt::format("an entry has at most {} colours", kMostPixelArtColours));
    for (std::size_t i = 0; i < colours.size() && !error_; ++i) art.colours.push_back(colour(colours.item(i)));
    for (std::size_t i = 0; i < art.rows.size() && !error_; ++i) check_row(rows.item(i), art);
    return art;
  }

  TextureEntry entry(const MapPart& object) {
    if (!object.value.is_object()) fail(object, "an entry needs an appearance: a name");
    check_keys(object, {"appearance", "with", "image", "folder", "region", "sheet", "tile", "tiles", "frames",
                        "milliseconds", "terrain", "facing", "pivot", "cell_size", "shows_aids", "colours", "pixels"});
    if (!object["appearance"].value.is_text()) fail(object, "an entry needs an appearance: a name");
    const auto has = [&](const char* key) { return object[key].value.is_text(); };
    if (std::ranges::count_if(std::array{"image", "folder", "sheet"}, has) != (object["pixels"] ? 0 : 1))
      fail(object, "an entry needs an image or a folder, or else a sheet or pixels");
    TextureEntry made{object["appearance"].value.text(), names(object["with"], "component names"),
                      object[has("folder") ? "folder" : "image"].value.text(), has("folder"), region(object["region"])};
    made.sheet = text(object["sheet"]);
    made.pixels = pixel_art(object);
    if (made.region && (has("sheet") || made.pixels)) fail(object["region"], "only goes with an image or a folder");
    read_tiles(object, made);
    if (object["facing"]) made.facing = kDirections.at(choice(object["facing"], "facing", kFacingNames));
    made.pivot = point(object["pivot"]);
    if (object["cell_size"]) made.cell_size = whole(object["cell_size"], 0, kLargestImageSide);
    if (object["shows_aids"]) made.shows_aids = flag(object["shows_aids"], false);
    return made;
  }

  /// An entry's `frames` become those of its first tile, which must not set another entry moving by surprise.
  void give_frames_to_sheets(const MapPart& entries) {
    if (animated_.empty()) return;
    std::set<std::pair<std::string_view, int>> stills;
    for (std::size_t i = 0; i < map_.entries.size(); ++i) {
      if (animated_.contains(i)) continue;
      for (const int tile : map_.entries[i].tiles) stills.emplace(map_.entries[i].sheet, tile);
    }
    for (const auto& [index, shown] : animated_) {
      const MapPart part = entries.item(index)["frames"];
      Sheet* sheet = sheet_for(part, map_.entries[index].sheet);
      if (sheet == nullptr) return;
      const int first = shown.front().tile;
      std::vector<Frame>& kept = sheet->tiles[first].frames;
      if (kept.empty() ? stills.contains({sheet->name, first}) : kept != shown) {
        fail(part, fmt::format("an animation belongs to its first tile, and tile {} is in use without these frames; "
                               "start with another frame",
                               first));
      }
      kept = shown;
    }
  }

  TextureMap map_;
  std::map<std::string, std::size_t> sheet_numbers_;
  std::map<std::size_t, std::vector<Frame>> animated_;  ///< By the entry's index.
  std::optional<Error> error_;
};

}  // namespace

Result<TextureMap> texture_map_from_value(const Value& document) { return TextureMapReader().read({document, ""}); }

Result<TextureMap> parse_texture_map(std::string_view json) {
  const Result<Value> document = parse_json_file(json);
  if (!document) return document.error();
  if (const Result<Done> known = check_format(*document, kTextureMapFormat, 2); !known) return known.error();
  return texture_map_from_value(*document);
}

}  // namespace gridwright
