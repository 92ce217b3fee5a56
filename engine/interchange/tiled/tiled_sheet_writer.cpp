#include "engine/interchange/tiled/tiled_sheet_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/interchange/foreign/foreign_map.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::foreign {
namespace {

fs::path image_path_of(const std::string& map_path, std::size_t index) {
  if (index == 0) return tile_sheet_path(map_path);
  return fs::path(map_path).replace_extension(fmt::format(".tiles-{}.png", index + 1));
}

/// In tiles.
Size grid_of_written(const WrittenTileset& tileset) {
  const int count = std::max(1, static_cast<int>(tileset.pictures.size()));
  return {tileset.columns, (count + tileset.columns - 1) / tileset.columns};
}

Image image_of_written(const WrittenTileset& tileset) {
  const Size grid = grid_of_written(tileset);
  Image image({grid.width * tileset.tile.width, grid.height * tileset.tile.height});
  for (unsigned i = 0; i < tileset.pictures.size(); ++i) {
    const Cell corner{grid.cell(i).x * tileset.tile.width, grid.cell(i).y * tileset.tile.height};
    for (int y = 0; y < tileset.tile.height; ++y) {
      std::copy_n(&tileset.pictures[i]->pixels[tileset.tile.number({0, y})], tileset.tile.width,
                  &image.at(corner + Offset{0, y}));
    }
  }
  return image;
}

}  // namespace

Value tiled_property(std::string_view name, const Value& value) {
  const char* type = value.is_bool() ? "bool" : "string";
  if (value.is_number()) type = value.integer() ? "int" : "float";
  return Value::object({{"name", name}, {"type", type}, {"value", value}});
}

Value tiled_layer(const char* type, const std::string& name) {
  return Value::object(
      {{"type", type}, {"id", 0}, {"name", name}, {"x", 0}, {"y", 0}, {"opacity", 1}, {"visible", true}});
}

std::uint32_t WrittenTileset::add(Sprite picture) {
  if (pictures.size() == capacity) return 0;
  pictures.push_back(std::move(picture));
  return first_gid + static_cast<std::uint32_t>(pictures.size() - 1);
}

WrittenTileset& WrittenTilesets::add(std::string name, Size tile, int columns, std::size_t most_tiles) {
  const Size room{kLargestImageSide / tile.width, kLargestImageSide / tile.height};
  columns = std::max(1, std::min(columns, room.width));
  const std::size_t capacity =
      std::min<std::size_t>(most_tiles, Size{std::min(columns, room.width), room.height}.area());
  // The last row of an image is all tiles to Tiled, filled or not.
  const auto whole_rows = [](const WrittenTileset& last) {
    const auto across = static_cast<std::size_t>(last.columns);
    return static_cast<std::uint32_t>((std::max<std::size_t>(last.capacity, 1) + across - 1) / across * across);
  };
  const std::uint32_t first = all_.empty() ? 1 : all_.back().first_gid + whole_rows(all_.back());
  return all_.emplace_back(WrittenTileset{std::move(name), tile, columns, capacity, {}, {}, first});
}

Value WrittenTilesets::to_value(const std::string& map_path) const {
  Value::List list;
  for (const WrittenTileset& tileset : all_) {
    if (tileset.pictures.empty()) continue;
    const Size grid = grid_of_written(tileset);
    Value object = Value::object({{"firstgid", tileset.first_gid},
                                  {"name", tileset.name},
                                  {"image", image_path_of(map_path, list.size()).filename().string()},
                                  {"imagewidth", grid.width * tileset.tile.width},
                                  {"imageheight", grid.height * tileset.tile.height},
                                  {"tilewidth", tileset.tile.width},
                                  {"tileheight", tileset.tile.height},
                                  {"columns", grid.width},
                                  {"tilecount", grid.area()},
                                  {"margin", 0},
                                  {"spacing", 0},
                                  {"tiles", Value::list(tileset.tiles)}});
    if (tileset.offset != Offset{})
      object.set("tileoffset", Value::object({{"x", tileset.offset.x}, {"y", tileset.offset.y}}));
    if (!tileset.own.is_null())
      object.set("properties", Value::list({tiled_property(kOwnProperty, to_json(tileset.own))}));
    list.push_back(std::move(object));
  }
  return Value::list(std::move(list));
}

Result<std::vector<Output>> WrittenTilesets::images(const std::string& map_path) const {
  std::vector<Output> outputs;
  for (const WrittenTileset& tileset : all_) {
    if (tileset.pictures.empty()) continue;
    const std::string path = image_path_of(map_path, outputs.size());
    Result<std::string> bytes = encode_png(image_of_written(tileset));
    if (!bytes) return bytes.error().in_file(path);
    outputs.push_back({path, OutputKind::tile_sheet, marked_as(OutputKind::tile_sheet, *std::move(bytes))});
  }
  return outputs;
}

}  // namespace gridwright::foreign
