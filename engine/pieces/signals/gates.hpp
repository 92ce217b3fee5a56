#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct Plate {
  static Schema declare();
};

struct Switch {
  static Schema declare();
};

enum class Closing { automatic, latch };

/// Closed while its entity is `blocking`.
struct Gate {
  Closing mode = Closing::automatic;

  static Schema declare();
};

void add_gates(Ruleset& rules);

}  // namespace gridwright
