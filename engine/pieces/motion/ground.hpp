#pragma once

#include "engine/rules/facing.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

// Ground that acts on the pieces that come onto it or leave it.

struct Ice {
  static Schema declare();
  static const Traits traits;
};

struct Pit {
  static Schema declare();
  static const Traits traits;
};

struct Crumbling {
  int steps = 1;

  static Schema declare();
  static const Traits traits;
};

struct Launcher {
  Facing facing = Facing::right;
  int distance = 3;

  static Schema declare();
  static const Traits traits;
};

/// Where a launcher on the board would throw an ordinary walker now, if anywhere.
std::optional<Cell> landing_of(const State& state, Entity launcher);

void add_ground_rules(Ruleset& rules);

}  // namespace gridwright
