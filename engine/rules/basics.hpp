#pragma once

#include "engine/ecs/world.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct Agent {
  static Schema declare();
};

struct Blocking {
  static Schema declare();
};

struct Collidable {
  static Schema declare();
};

struct Pushable {
  static Schema declare();
};

struct Exit {
  static Schema declare();
};

struct Order {
  int rank = 0;

  static Schema declare();
};

void add_basics(Ruleset& rules);

}  // namespace gridwright
