#pragma once

#include "engine/ecs/schema.hpp"

namespace gridwright {

struct Portal {
  Entity pair;

  static Schema declare();
  static const Traits traits;
};

}  // namespace gridwright
