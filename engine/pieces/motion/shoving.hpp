#pragma once

#include "engine/ecs/schema.hpp"

namespace gridwright {

struct Strength {
  int boxes = 2;

  static Schema declare();
  static const Traits traits;
};

}  // namespace gridwright
