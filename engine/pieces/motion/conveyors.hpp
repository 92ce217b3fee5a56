#pragma once

#include "engine/rules/facing.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct Conveyor {
  Facing facing = Facing::right;

  static Schema declare();
};

void add_conveyors(Ruleset& rules);

}  // namespace gridwright
