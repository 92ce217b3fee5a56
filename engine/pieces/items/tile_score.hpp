#pragma once

#include "engine/ecs/schema.hpp"

namespace gridwright {

struct Cost {
  int amount = 1;

  static Schema declare();
  static const Traits traits;
};

struct Rewardable {
  int amount = 1;

  static Schema declare();
  static const Traits traits;
};

}  // namespace gridwright
