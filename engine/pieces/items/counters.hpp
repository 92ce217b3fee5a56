#pragma once

#include <vector>

#include "engine/ecs/world.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

class Linter;

struct Counter {
  Symbol name;
  int amount = 10;
  int min = 0;
  int max = 99;
  int move_cost = 0;

  static Schema declare();
  static const Traits traits;
};

struct Toll {
  Symbol counter;
  int amount = 1;

  static Schema declare();
  static const Traits traits;
};

struct Refill {
  Symbol counter;
  int amount = 5;

  static Schema declare();
  static const Traits traits;
};

/// The first entity with a counter of this name, which is the one that counts, or no entity.
Entity find_counter(const World& world, Symbol name);
/// Warns of a piece that names a counter, if the level has none by that name.
void need_counter(Symbol name, Linter& linter);

}  // namespace gridwright
