#pragma once

#include "engine/ecs/schema.hpp"

namespace gridwright {

struct Key {
  Symbol key_id;

  static Schema declare();
  static const Traits traits;
};

struct Locked {
  Symbol key_id;

  static Schema declare();
  static const Traits traits;
};

}  // namespace gridwright
