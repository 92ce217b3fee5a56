#pragma once

#include "engine/ecs/world.hpp"

namespace gridwright {

/// Where a piece comes down that is thrown: the farthest cell within `distance` that has room for it,
/// whatever lies between. `from` if there is none.
Cell landing_cell(const World& world, Entity piece, Cell from, Offset direction, int distance);

}  // namespace gridwright
