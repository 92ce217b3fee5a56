#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct Portal {
  Entity pair;

  static Schema declare();
};

void add_portals(Ruleset& rules);

}  // namespace gridwright
