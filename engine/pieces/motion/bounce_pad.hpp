#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct BouncePad {
  int strength = 1;

  static Schema declare();
};

void add_bounce_pads(Ruleset& rules);

}  // namespace gridwright
