#pragma once

#include "engine/ecs/schema.hpp"

namespace gridwright {

struct Lifetime {
  int turns = 1;

  static Schema declare();
};

}  // namespace gridwright
