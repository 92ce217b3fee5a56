#pragma once

#include "engine/ecs/schema.hpp"

namespace gridwright {

struct PoisonCloud {
  int amount = 1;

  static Schema declare();
  static const Traits traits;
};

}  // namespace gridwright
