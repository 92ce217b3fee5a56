#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct Health {
  int health = 5;
  int max_health = 5;

  static Schema declare();
};

struct Dead {
  static Schema declare();
};

struct Damage {
  int amount = 1;

  static Schema declare();
};

struct LethalDamage {
  static Schema declare();
};

/// Takes health from an entity that has it, down to 0, where it dies.
void hurt(World& world, Entity target, std::int64_t amount);

void add_damage(Ruleset& rules);

}  // namespace gridwright
