#pragma once

#include "engine/base/cell.hpp"
#include "engine/ecs/schema.hpp"

namespace gridwright {

/// Puts an entity on the board. The one component that the world knows: it keeps an index of what stands where.
struct Position : Cell {
  static Schema declare();
};

}  // namespace gridwright
