#include "engine/interchange/tiled/tiled_sheets.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "engine/base/text.hpp"
#include "engine/interchange/tiled/tiled_tilesets.hpp"
#include "engine/render/image.hpp"

namespace gridwright::foreign {
namespace {

constexpr std::uint8_t kEdgeBits = 0x55;
constexpr std::uint8_t kCornerBits = 0xAA;
constexpr std::size_t kMostColours = 255;
// What a texture map can hold.
constexpr std::size_t kMostMatches = 4096;
constexpr double kHeaviest = 1e9;

/// The colour of a tile's top, top right and so on clockwise, from 1. It is 0 where there is none.
using WangId = std::array<int, 8>;

struct WangSet {
  std::string name;
  std::vector<std::string> colours{};
  std::vector<std::pair<int, WangId>> tiles{};
};

/// A fault in what is only drawn is no reason to refuse a map.
int pixels_at(const Value& object, std::string_view key, int least, int fallback) {
  return static_cast<int>(std::clamp<double>(number_at(object, key, fallback), least, kLargestImageSide));
}

std::vector<Frame> frames_of(const Value& tile) {
  constexpr double kLongestFrame = 3'600'000;
  constexpr std::size_t kMostFrames = 4096;
  std::vector<Frame> frames;
  for (const Value& frame : tile["animation"].items()) {
    if (frames.size() == kMostFrames)
      throw Refusal("an animation has more than " + std::to_string(kMostFrames) + " frames");
    frames.push_back({whole_at(frame, "tileid", 0, kLargestTileId),
                      static_cast<int>(std::clamp(number_at(frame, "duration", 100), 1.0, kLongestFrame))});
  }
  return frames;
}

/// A JSON list, or text with commas. What is left blank is -1.
std::vector<int> numbers_in(const Value& list) {
  std::vector<int> numbers;
  for (const Value& item : list.items())
    numbers.push_back(static_cast<int>(std::clamp<std::int64_t>(item.integer().value_or(-1), -1, kMostColours)));
  for (const std::string_view part : list.is_text() ? split(list.text(), ',') : std::vector<std::string_view>()) {
    std::uint8_t number = 0;
    const std::string_view digits = trim(part);
    const bool is_given = std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc();
    numbers.push_back(is_given ? number : -1);
  }
  return numbers;
}

WangId wang_id_of(const Value& given) {
  WangId id{};
  // Before Tiled 1.5, XML had a hexadecimal digit for each, with the top last.
  if (const std::string& text = given.text(); text.starts_with("0x")) {
    std::uint32_t digits = 0;
    std::from_chars(text.data() + 2, text.data() + text.size(), digits, 16);
    for (std::size_t i = 0; i < id.size(); ++i) id.at(i) = static_cast<int>(digits >> (4 * i) & 15U);
    return id;
  }
  const std::vector<int> numbers = numbers_in(given);
  for (std::size_t i = 0; i < std::min(id.size(), numbers.size()); ++i) id.at(i) = std::max(numbers[i], 0);
  return id;
}

WangSet wang_set_of(const Value& source) {
  WangSet set{source["name"].text()};
  // Before Tiled 1.5, edges and corners had colours of their own.
  for (const char* key : {"colors", "edgecolors", "cornercolors"}) {
    for (const Value& colour : source[key].items()) set.colours.push_back(colour["name"].text());
  }
  const auto edge_colours = static_cast<int>(source["edgecolors"].items().size());
  for (const Value& tile : source["wangtiles"].items()) {
    const auto is_set = [&](const char* key) { return tile[key].flag() || tile[key] == "true" || tile[key] == "1"; };
    if (is_set("hflip") || is_set("vflip") || is_set("dflip")) continue;
    WangId id = wang_id_of(tile["wangid"]);
    for (std::size_t i = 0; i < id.size(); ++i) {
      const bool is_corner = i % 2 == 1;
      if (source["type"] == (is_corner ? "edge" : "corner")) id.at(i) = 0;
      if (is_corner && id.at(i) != 0) id.at(i) += edge_colours;
    }
    set.tiles.emplace_back(whole_at(tile, "tileid", 0, kLargestTileId), id);
  }
  return set;
}

WangSet old_terrain_of(const Value& tileset) {
  WangSet set{tileset["name"].text()};
  for (const Value& terrain : tileset["terrains"].items()) set.colours.push_back(terrain["name"].text());
  each_tile(tileset, [&](int id, const Value& tile) {
    // Top left, top right, bottom left, bottom right, from 0.
    if (const std::vector<int> at = numbers_in(tile["terrain"]); at.size() == 4)
      set.tiles.emplace_back(id, WangId{0, at[1] + 1, 0, at[3] + 1, 0, at[2] + 1, 0, at[0] + 1});
  });
  return set;
}

/// A colour that borders several others has a tile for each of them, and mixing those would not fit together. So each
/// mask keeps the tiles that border the colour's most usual neighbour.
Terrain terrain_of(const WangSet& set, int colour, const std::map<int, double>& weights) {
  std::vector<std::pair<Terrain::Match, int>> found;
  std::map<int, int> borders;
  unsigned used = 0;
  for (const auto& [tile, id] : set.tiles) {
    unsigned mask = 0;
    int other = 0;
    for (std::size_t i = 0; i < id.size(); ++i) {
      if (id.at(i) == colour) mask |= 1U << i;
      if (id.at(i) != colour) other = std::max(other, id.at(i));
      if (id.at(i) != 0) used |= 1U << i;
    }
    if (mask == 0) continue;
    found.push_back({{static_cast<std::uint8_t>(mask), tile, weights.contains(tile) ? weights.at(tile) : 1}, other});
    ++borders[other];
  }
  const auto rank = [&](const std::pair<Terrain::Match, int>& each) {
    return std::tuple(each.first.weight > 0, borders.at(each.second), -each.second);
  };
  std::map<std::uint8_t, std::tuple<bool, int, int>> best;
  for (const auto& each : found) best[each.first.mask] = std::max(best[each.first.mask], rank(each));
  Terrain terrain{.kind = Terrain::Kind::mixed};
  if ((used & kCornerBits) == 0) terrain.kind = Terrain::Kind::edges;
  if ((used & kEdgeBits) == 0) terrain.kind = Terrain::Kind::corners;
  for (auto& each : found) {
    if (rank(each) != best[each.first.mask] || terrain.matches.size() == kMostMatches) continue;
    terrain.matches.push_back(
        {each.first.mask, each.first.tile, each.first.weight > 0 ? std::min(each.first.weight, kHeaviest) : 1});
  }
  return terrain;
}

}  // namespace

std::optional<Rgba> tiled_colour(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  const std::size_t alpha = text.size() == 8 ? 2 : 0;
  return parse_colour("#" + std::string(text.substr(alpha)) + std::string(text.substr(0, alpha)));
}

std::optional<TiledSheet> read_tiled_sheet(const Value& tileset, const std::string& path, File& file) {
  TiledSheet made{{.name = tileset["name"].text(),
                   .tile = {pixels_at(tileset, "tilewidth", 1, 16), pixels_at(tileset, "tileheight", 1, 16)},
                   .offset = {pixels_at(tileset["tileoffset"], "x", -kLargestImageSide, 0),
                              pixels_at(tileset["tileoffset"], "y", -kLargestImageSide, 0)},
                   .transparent = tiled_colour(tileset["transparentcolor"].text())}};
  Sheet& sheet = made.sheet;
  if (!tileset["image"].text().empty()) {
    const Art::ImageFile& image = file.art.image(path, tileset["image"].text(), file.notes);
    sheet.path = image.path;
    sheet.margin = pixels_at(tileset, "margin", 0, 0);
    sheet.spacing = pixels_at(tileset, "spacing", 0, 0);
    // Tiled wants no margin on the right.
    sheet.columns =
        image.size
            ? std::max(0, (image.size->width - sheet.margin + sheet.spacing) / (sheet.tile.width + sheet.spacing))
            : pixels_at(tileset, "columns", 0, 0);
    made.is_missing = !image.size;
  }
  each_tile(tileset, [&](int id, const Value& tile) {
    SheetTile own{.frames = frames_of(tile)};
    if (!tile["image"].text().empty()) {
      const Art::ImageFile& image = file.art.image(path, tile["image"].text(), file.notes);
      const Size whole = image.size.value_or(Size{});
      const Region part{{pixels_at(tile, "x", 0, 0), pixels_at(tile, "y", 0, 0)},
                        {pixels_at(tile, "width", 0, whole.width), pixels_at(tile, "height", 0, whole.height)}};
      own.path = image.path;
      if (part != Region{{}, whole} && part.size.area() > 0) own.region = part;
      made.sizes[id] = image.size && own.region ? std::optional(part.size) : image.size;
    }
    if (own != SheetTile{}) sheet.tiles[id] = std::move(own);
  });
  if (sheet.path.empty() && made.sizes.empty()) return std::nullopt;
  return made;
}

std::vector<TextureEntry> read_terrains(const Value& tileset, const std::string& sheet, File& file) {
  std::map<int, double> weights;
  each_tile(tileset, [&](int id, const Value& tile) { weights[id] = number_at(tile, "probability", 1); });
  std::vector<WangSet> sets{old_terrain_of(tileset)};
  for (const Value& source : tileset["wangsets"].items()) sets.push_back(wang_set_of(source));
  std::vector<TextureEntry> entries;
  std::map<std::string, int> uses;
  for (const WangSet& set : sets) {
    for (std::size_t i = 0; i < std::min(set.colours.size(), kMostColours); ++i) {
      file.spend(set.tiles.size());
      Terrain terrain = terrain_of(set, static_cast<int>(i + 1), weights);
      if (terrain.matches.empty()) continue;
      std::string name = set.colours[i].empty() ? set.name : set.colours[i];
      if (name.empty()) name = sheet;
      while (++uses[name] > 1) name += " " + std::to_string(uses[name]);
      entries.push_back({.appearance = name, .sheet = sheet, .terrain = std::move(terrain)});
    }
  }
  return entries;
}

}  // namespace gridwright::foreign
