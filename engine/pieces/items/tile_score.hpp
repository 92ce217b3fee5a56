#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct Cost {
  int amount = 1;

  static Schema declare();
};

struct Rewardable {
  int amount = 1;

  static Schema declare();
};

void add_tile_score(Ruleset& rules);

}  // namespace gridwright
