#pragma once

#include <functional>
#include <vector>

#include "engine/base/cell.hpp"
#include "engine/mechanisms/random.hpp"

namespace gridwright {

/// The cells of `area`, which is in reading order, that are the walls of a random maze. Each open region beside the
/// area gets a way in. `is_open` tells of cells outside the area.
std::vector<Cell> maze_walls(Size size, const std::vector<Cell>& area, const std::function<bool(Cell)>& is_open,
                             Mulberry32& random);

}  // namespace gridwright
