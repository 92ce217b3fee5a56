#pragma once

#include <vector>

#include "engine/rules/facing.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct Laser {
  Facing facing = Facing::right;
  int amount = 5;
  int reach = 0;

  static Schema declare();
  static const Traits traits;
};

/// As `/` and as `\` look.
enum class Slant { rising, falling };

struct Mirror {
  Slant slant = Slant::rising;

  static Schema declare();
  static const Traits traits;
};

struct Receiver {
  static Schema declare();
  static const Traits traits;
};

/// Replaces `cells` with those that a laser's beam enters, in order, up to and including the one that stops it.
/// None if it is off, or off the board.
void beam_of(const State& state, Entity laser, std::vector<Cell>& cells);

void add_laser_rules(Ruleset& rules);

}  // namespace gridwright
