#pragma once

#include <functional>
#include <vector>

#include "engine/level/board.hpp"

namespace gridwright::editor {

/// A rectangle of cells, both corners included.
struct Box {
  Cell first;
  Cell last;

  static Box between(Cell a, Cell b);
  static Box from(Cell corner, Size size) { return {corner, corner + Offset{size.width - 1, size.height - 1}}; }
  Size size() const { return {last.x - first.x + 1, last.y - first.y + 1}; }
  Box including(Cell cell) const;
  friend bool operator==(Box, Box) = default;
};

/// Both ends included, with no gaps.
std::vector<Cell> line_cells(Cell from, Cell to);
/// Those of the box that are on the board.
std::vector<Cell> box_cells(Box box, Size board, bool filled);
/// Those of the board that can be reached from `start` by way of cells that are alike.
std::vector<Cell> flooded_cells(Cell start, Size board, const std::function<bool(Cell)>& is_alike);

}  // namespace gridwright::editor
