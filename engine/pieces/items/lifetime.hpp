#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct Lifetime {
  int turns = 1;

  static Schema declare();
};

void add_lifetime(Ruleset& rules);

}  // namespace gridwright
