#pragma once

#include "engine/ecs/schema.hpp"

namespace gridwright {

enum class Chase { path, straight_line };

struct Pathfinding {
  Entity target;
  Chase type = Chase::path;

  static Schema declare();
  static const Traits traits;
};

}  // namespace gridwright
