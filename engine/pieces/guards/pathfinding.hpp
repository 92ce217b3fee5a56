#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

enum class Chase { path, straight_line };

struct Pathfinding {
  Entity target;
  Chase type = Chase::path;

  static Schema declare();
};

void add_pathfinding(Ruleset& rules);

}  // namespace gridwright
