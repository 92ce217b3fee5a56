#pragma once

#include "engine/rules/facing.hpp"

namespace gridwright {

struct Conveyor {
  Facing facing = Facing::right;

  static Schema declare();
  static const Traits traits;
};

}  // namespace gridwright
