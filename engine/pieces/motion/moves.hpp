#pragma once

#include "engine/base/cell.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// For a cell at most one board's length off the board.
constexpr Cell wrapped(Size size, Cell cell) {
  return {(cell.x + size.width) % size.width, (cell.y + size.height) % size.height};
}

void add_moves(Ruleset& rules);

}  // namespace gridwright
