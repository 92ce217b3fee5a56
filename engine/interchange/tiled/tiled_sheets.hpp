#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/interchange/foreign/foreign_map.hpp"

/// The art of a Tiled tileset, which is given in the shape of Tiled's JSON.
namespace gridwright::foreign {

/// "#rrggbb" or "#aarrggbb", with or without the "#".
std::optional<Rgba> tiled_colour(std::string_view text);

struct TiledSheet {
  Sheet sheet;
  bool is_missing = false;                     ///< Whether its one image cannot be read.
  std::map<int, std::optional<Size>> sizes{};  ///< Of a collection's tiles. Nothing for one that cannot be read.
};
/// Nothing if it names no image. `path` is the file that it is in.
std::optional<TiledSheet> read_tiled_sheet(const Value& tileset, const std::string& path, File& file);

/// An entry for each colour of its terrain sets, named after the colour.
std::vector<TextureEntry> read_terrains(const Value& tileset, const std::string& sheet, File& file);

}  // namespace gridwright::foreign
