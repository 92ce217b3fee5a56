#pragma once

#include "engine/ecs/schema.hpp"

namespace gridwright {

struct Strength {
  int boxes = 2;

  static Schema declare();
  static const Traits traits;
};

/// The longest row that it can push.
int strength_of(const World& world, Entity walker);

}  // namespace gridwright
