#pragma once

#include "engine/ecs/schema.hpp"

namespace gridwright {

struct BouncePad {
  int strength = 1;

  static Schema declare();
  static const Traits traits;
};

}  // namespace gridwright
