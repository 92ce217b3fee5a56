#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct PoisonCloud {
  int amount = 1;

  static Schema declare();
};

void add_poison(Ruleset& rules);

}  // namespace gridwright
