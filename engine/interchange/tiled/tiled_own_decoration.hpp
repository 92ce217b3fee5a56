#pragma once

#include "engine/interchange/tiled/tiled_tilesets.hpp"

/// Reading back the decoration of a map that Gridwright wrote. These throw Refusal.
namespace gridwright::foreign {

/// What Gridwright noted on a layer or a tileset. Null if nothing.
Value own_note(const Value& owner);

/// The tile of the level's art that a global id stands for. Empty unless its tileset is of such a sheet.
Tile own_tile(std::uint32_t gid, const Tilesets& tilesets);

/// Adds the layers that a note holds whole. Says whether it is such a note.
bool take_noted_layers(const Value& note, Map& map, File& file);
/// Refuses a layer past the limits of a level.
void keep_own_layer(DecorationLayer layer, Map& map, File& file);
/// A layer with no tiles yet, in the place that the note gives, or else on the ground.
DecorationLayer own_layer(DecorationLayer style, const Value& note, Vec2 offset);

}  // namespace gridwright::foreign
