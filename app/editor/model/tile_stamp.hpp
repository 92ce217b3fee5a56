#pragma once

#include <vector>

#include "app/editor/model/shapes.hpp"
#include "engine/level/decoration.hpp"

namespace gridwright::editor {

/// A rectangle of tiles to paint with. An empty tile in it leaves its cell alone.
struct TileStamp {
  Size size{};
  std::vector<Tile> tiles{};  ///< Row by row.

  static TileStamp cut_from(const TileGrid& grid, Box box);

  bool empty() const;
  /// The stamp repeats in every direction.
  Tile at(Offset place) const;
  bool operator==(const TileStamp&) const = default;
};

Tile reoriented(Tile tile, Orientation orientation);
TileStamp reoriented(const TileStamp& stamp, Orientation orientation);

}  // namespace gridwright::editor
