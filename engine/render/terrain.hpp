#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/render/texture_map.hpp"

/// Automatic edges and corners: which tile a cell gets, and the usual ways to lay such tiles out on a sheet.
namespace gridwright {

/// The neighbour that each bit of a mask stands for, from the lowest bit.
inline constexpr std::array<Offset, 8> kMaskNeighbours{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
/// As files name them, in the order of Terrain::Kind.
inline constexpr std::array<std::string_view, 3> kTerrainKinds{"edges", "corners", "mixed"};

/// A block of tiles on a sheet, in an order that artists and other tools use.
struct TerrainLayout {
  std::string_view name;
  std::string_view help;
  Terrain::Kind kind = Terrain::Kind::edges;
  Size size{};               ///< In tiles.
  std::vector<int> masks{};  ///< Row by row. -1 for a tile that is not used.
};

std::span<const TerrainLayout> terrain_layouts();
/// Null if there is none of that name.
const TerrainLayout* find_terrain_layout(std::string_view name);
/// The block whose top left tile is `first`, on a sheet that is `columns` wide. Nothing if it would pass the right
/// edge.
std::optional<Terrain> terrain_from_layout(const TerrainLayout& layout, int first, int columns);

/// The mask that a cell needs, from a bit for each neighbour that joins it. A corner counts only with both its sides.
std::uint8_t terrain_mask(Terrain::Kind kind, std::uint8_t neighbours);
/// Among the tiles for that mask, or else for the most like it, the one that `chance` picks. Nothing if it has none.
std::optional<int> terrain_tile(const Terrain& terrain, std::uint8_t neighbours, std::uint32_t chance);
/// The same for an entry with either a terrain or a list of tiles.
std::optional<int> pick_tile(const TextureEntry& entry, std::uint8_t neighbours, std::uint32_t chance);

}  // namespace gridwright
