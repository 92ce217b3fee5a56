#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct Collectible {
  static Schema declare();
  static const Traits traits;
};

struct Required {
  static Schema declare();
  static const Traits traits;
};

/// Puts a collectible into the agent's keeping, whoever takes it from the board.
void pick_up(Turn& turn, Entity taker, Entity item);

}  // namespace gridwright
