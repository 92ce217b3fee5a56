#include <algorithm>
#include <cmath>

#include "engine/base/json.hpp"
#include "engine/base/json_comments.hpp"
#include "engine/base/text.hpp"
#include "engine/render/sprite_orientation.hpp"
#include "engine/render/terrain.hpp"

namespace gridwright {
namespace {

/// A sheet's name and a tile's number.
using TileName = std::pair<std::string_view, int>;
/// The animations that are written on an entry, and not on their sheet.
using EntryFrames = std::map<TileName, const std::vector<Frame>*>;

Value list_of_names(const std::vector<std::string>& names) { return Value::list({names.begin(), names.end()}); }
Value plain_number(double number) { return number == std::floor(number) ? Value(std::llround(number)) : Value(number); }
Value size_value(Size size) {
  return size.width == size.height ? Value(size.width) : Value::list({size.width, size.height});
}

void put_region(const std::optional<Region>& region, Value& object) {
  if (region)
    object.set("region", Value::list({region->corner.x, region->corner.y, region->size.width, region->size.height}));
}

void put_frames(const std::vector<Frame>& frames, Value& object) {
  if (frames.empty()) return;
  const int usual = frames.front().milliseconds;
  Value::List items;
  for (const Frame frame : frames)
    items.push_back(frame.milliseconds == usual ? Value(frame.tile) : Value::list({frame.tile, frame.milliseconds}));
  object.set("frames", Value::list(std::move(items)));
  if (usual != Frame{}.milliseconds) object.set("milliseconds", usual);
}

/// Those that start with their own tile, which entries use only alone.
EntryFrames frames_for_entries(const TextureMap& map) {
  std::map<TileName, bool> is_alone;
  for (const TextureEntry& entry : map.entries) {
    for (const int tile : entry.tiles)
      is_alone.try_emplace({entry.sheet, tile}, true).first->second &= entry.tiles.size() == 1 && !entry.terrain;
  }
  EntryFrames found;
  for (const Sheet& sheet : map.sheets) {
    for (const auto& [number, tile] : sheet.tiles) {
      if (!tile.frames.empty() && tile.frames.front().tile == number && is_alone[{sheet.name, number}])
        found[{sheet.name, number}] = &tile.frames;
    }
  }
  return found;
}

Value sheet_value(const Sheet& sheet, const EntryFrames& elsewhere) {
  Value object = Value::object({{"name", sheet.name}});
  if (!sheet.path.empty()) object.set("image", sheet.path);
  object.set("tile_size", size_value(sheet.tile));
  if (sheet.margin != 0) object.set("margin", sheet.margin);
  if (sheet.spacing != 0) object.set("spacing", sheet.spacing);
  if (sheet.cell != Size{}) object.set("cell_size", size_value(sheet.cell));
  if (sheet.offset != Offset{}) object.set("offset", Value::list({sheet.offset.x, sheet.offset.y}));
  if (sheet.columns != 0) object.set("columns", sheet.columns);
  if (sheet.transparent) object.set("transparent", colour_text(*sheet.transparent));
  Value::Members tiles;
  for (const auto& [number, tile] : sheet.tiles) {
    Value written = Value::object();
    if (!tile.path.empty()) written.set("image", tile.path);
    put_region(tile.region, written);
    const bool is_elsewhere = elsewhere.contains({sheet.name, number});
    if (!is_elsewhere) put_frames(tile.frames, written);
    if (!is_elsewhere || !written.members().empty()) tiles.push_back({std::to_string(number), std::move(written)});
  }
  if (!tiles.empty()) object.set("tiles", Value::object(std::move(tiles)));
  return object;
}

/// Names the layout that the terrain starts with, or else its kind. Returns how many matches that stands for.
std::size_t put_layout(const Terrain& terrain, const Sheet* sheet, Value& object) {
  for (const TerrainLayout& layout : terrain_layouts()) {
    if (sheet == nullptr || layout.kind != terrain.kind || terrain.matches.empty()) continue;
    const int first = terrain.matches.front().tile;
    const std::vector<Terrain::Match> block =
        terrain_from_layout(layout, first, sheet->columns).value_or(Terrain{}).matches;
    if (block.empty() || std::ranges::mismatch(block, terrain.matches).in1 != block.end()) continue;
    object.set("layout", layout.name);
    object.set("first", first);
    return block.size();
  }
  object.set("kind", kTerrainKinds.at(static_cast<std::size_t>(terrain.kind)));
  return 0;
}

Value terrain_value(const Terrain& terrain, const Sheet* sheet) {
  Value object = Value::object();
  Value::List tiles;
  for (const Terrain::Match& match : std::span(terrain.matches).subspan(put_layout(terrain, sheet, object))) {
    tiles.push_back(Value::list({match.mask, match.tile}));
    if (match.weight != 1) tiles.back().items().push_back(plain_number(match.weight));
  }
  if (!tiles.empty()) object.set("tiles", Value::list(std::move(tiles)));
  if (!terrain.joins.empty()) object.set("joins", list_of_names(terrain.joins));
  if (!terrain.joins_outside) object.set("joins_outside", false);
  return object;
}

void put_pixels(const PixelArt& art, Value& object) {
  Value::List colours;
  for (const Rgba colour : art.colours) colours.emplace_back(colour_text(colour));
  if (!colours.empty()) object.set("colours", Value::list(std::move(colours)));
  object.set("pixels", list_of_names(art.rows));
}

void put_picture(const TextureMap& map, const TextureEntry& entry, const EntryFrames& frames, Value& object) {
  if (entry.pixels) return put_pixels(*entry.pixels, object);
  if (entry.sheet.empty()) {
    object.set(entry.is_folder ? "folder" : "image", entry.path);
    put_region(entry.region, object);
    return;
  }
  object.set("sheet", entry.sheet);
  if (entry.terrain) {
    object.set("terrain", terrain_value(*entry.terrain, map.find_sheet(entry.sheet)));
  } else if (entry.tiles.size() != 1) {
    object.set("tiles", Value::list({entry.tiles.begin(), entry.tiles.end()}));
  } else if (const auto own = frames.find({entry.sheet, entry.tiles.front()}); own != frames.end()) {
    put_frames(*own->second, object);
  } else {
    object.set("tile", entry.tiles.front());
  }
}

Value entry_value(const TextureMap& map, const TextureEntry& entry, const EntryFrames& frames) {
  Value object = Value::object({{"appearance", entry.appearance}});
  if (!entry.with.empty()) object.set("with", list_of_names(entry.with));
  for (std::size_t i = 0; i < kDirections.size(); ++i) {
    if (entry.facing == kDirections.at(i)) object.set("facing", kFacingNames.at(i));
  }
  put_picture(map, entry, frames, object);
  if (entry.pivot) object.set("pivot", Value::list({plain_number(entry.pivot->x), plain_number(entry.pivot->y)}));
  if (entry.cell_size) object.set("cell_size", *entry.cell_size);
  if (entry.shows_aids) object.set("shows_aids", *entry.shows_aids);
  return object;
}

int oldest_version_for(const TextureMap& map) {
  const auto is_new = [](const TextureEntry& entry) {
    return !entry.sheet.empty() || entry.facing || entry.pivot || entry.cell_size || entry.shows_aids || entry.pixels;
  };
  const bool has_new_keys =
      !map.sheets.empty() || !map.base.empty() || map.cell_size != 0 || map.shows_aids || map.background;
  return has_new_keys || std::ranges::any_of(map.entries, is_new) ? 2 : 1;
}

std::string texture_element_key(std::string_view section, std::size_t /*index*/, const Value& element) {
  if (section == "sheets") return element["name"].text();
  if (!element["appearance"].is_text()) return to_json(element);
  return element["appearance"].text() + to_json(element["with"]) + element["facing"].text();
}

}  // namespace

Value texture_map_to_value(const TextureMap& map) {
  Value document = Value::object();
  if (!map.name.empty()) document.set("name", map.name);
  if (!map.base.empty()) document.set("base", map.base);
  if (map.cell_size != 0) document.set("cell_size", map.cell_size);
  if (map.shows_aids) document.set("shows_aids", true);
  if (map.background) document.set("background", colour_text(*map.background));
  const EntryFrames frames = frames_for_entries(map);
  Value::List sheets;
  for (const Sheet& sheet : map.sheets) sheets.push_back(sheet_value(sheet, frames));
  if (!sheets.empty()) document.set("sheets", Value::list(std::move(sheets)));
  Value::List entries;
  for (const TextureEntry& entry : map.entries) entries.push_back(entry_value(map, entry, frames));
  document.set("entries", Value::list(std::move(entries)));
  if (map.group_rules) document.set("group_rules", list_of_names(*map.group_rules));
  Value::Members colours;
  for (const auto& [group, colour] : map.group_colours) colours.push_back({group, colour_text(colour)});
  if (!colours.empty()) document.set("group_colours", Value::object(std::move(colours)));
  return document;
}

std::string write_texture_map(const TextureMap& map, std::string_view earlier) {
  const std::string old_text = lossy_utf8_text(earlier);
  Value document = Value::object();
  if (const Result<Value> old = parse_json(old_text); old && (*old)["format"] == kTextureMapFormat) {
    if (const Value* schema = old->find("$schema")) document.set("$schema", *schema);
  }
  document.set("format", kTextureMapFormat);
  document.set("version", oldest_version_for(map));
  Value body = texture_map_to_value(map);
  for (Value::Member& member : body.members()) document.members().push_back(std::move(member));
  return with_comments(old_text, to_json_file(document, {"sheets", "entries", "group_colours"}), texture_element_key);
}

}  // namespace gridwright
