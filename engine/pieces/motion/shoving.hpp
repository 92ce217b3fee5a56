#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct Strength {
  int boxes = 2;

  static Schema declare();
};

void add_shoving(Ruleset& rules);

}  // namespace gridwright
