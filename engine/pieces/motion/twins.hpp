#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

enum class Mirroring { none, left_right, up_down, both };

struct Twin {
  Mirroring mirror = Mirroring::none;
  int priority = 1;

  static Schema declare();
};

/// The component, its systems and the objective `all_exit`.
void add_twins(Ruleset& rules);

}  // namespace gridwright
