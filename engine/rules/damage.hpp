#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// What damage takes from. At 0 its entity dies.
struct Health {
  int health = 5;
  int max_health = 5;

  static Schema declare();
};

/// Marks an entity that has died.
struct Dead {
  static Schema declare();
};

/// Hurts what it touches.
struct Damage {
  int amount = 1;

  static Schema declare();
  static const Traits traits;
};

/// Kills what it touches.
struct LethalDamage {
  static Schema declare();
  static const Traits traits;
};

/// Takes health from an entity that has it, down to 0, where it dies.
void hurt(World& world, Entity target, std::int64_t amount);

}  // namespace gridwright
