#pragma once

#include <vector>

#include "engine/ecs/world.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct Counter {
  Symbol name;
  int amount = 10;
  int min = 0;
  int max = 99;
  int move_cost = 0;

  static Schema declare();
};

struct Toll {
  Symbol counter;
  int amount = 1;

  static Schema declare();
};

struct Refill {
  Symbol counter;
  int amount = 5;

  static Schema declare();
};

/// The first entity with a counter of this name, which is the one that counts, or no entity.
Entity find_counter(const World& world, Symbol name);
/// Those that count, in entity order.
std::vector<Counter> counters_of(const World& world);

void add_counters(Ruleset& rules);

}  // namespace gridwright
