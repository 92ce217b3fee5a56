#pragma once

#include "engine/rules/facing.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct Turret {
  Facing facing = Facing::right;
  int period = 3;
  int countdown = 1;
  int speed = 1;
  int amount = 5;

  static Schema declare();
};

struct Shot {
  Facing facing = Facing::right;
  int speed = 1;
  int amount = 5;

  static Schema declare();
};

void add_turrets(Ruleset& rules);

}  // namespace gridwright
