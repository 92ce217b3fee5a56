#pragma once

#include "engine/rules/facing.hpp"

namespace gridwright {

struct Turret {
  Facing facing = Facing::right;
  int period = 3;
  int countdown = 1;
  int speed = 1;
  int amount = 5;

  static Schema declare();
  static const Traits traits;
};

struct Shot {
  Facing facing = Facing::right;
  int speed = 1;
  int amount = 5;

  static Schema declare();
  static const Traits traits;
};

}  // namespace gridwright
