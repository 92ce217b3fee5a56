#pragma once

#include <cstdint>
#include <vector>

#include "engine/render/terrain.hpp"

/// Setting up a terrain: marking its tiles, and finding what it still lacks.
namespace gridwright::editor {

/// The masks that a cell can need and no tile has, rising.
std::vector<std::uint8_t> missing_masks(const Terrain& terrain);

/// The bit that a click stands for, at a point from (0, 0) to (1, 1) in a tile. It is 0 for the middle.
std::uint8_t mask_bit_at(Terrain::Kind kind, Vec2 point);

/// Marks or clears a part of a tile. Marking its middle only takes the tile in, and clearing that takes it out.
void mark_terrain(Terrain& terrain, int tile, std::uint8_t bit, bool is_marked);
void set_terrain_mask(Terrain& terrain, int tile, std::uint8_t mask);
/// Keeps what marks the new kind has.
void set_terrain_kind(Terrain& terrain, Terrain::Kind kind);
/// In place of all its tiles. Returns false, and changes nothing, if the layout runs off the sheet.
bool apply_layout(Terrain& terrain, const TerrainLayout& layout, int first_tile, Size grid);

}  // namespace gridwright::editor
