#pragma once

#include "engine/ecs/schema.hpp"

namespace gridwright {

enum class Axis { horizontal, vertical };

struct Moving {
  Axis axis = Axis::horizontal;
  int direction = 1;
  bool bounce = true;
  int speed = 1;

  Offset heading() const { return axis == Axis::horizontal ? Offset{direction, 0} : Offset{0, direction}; }
  static Schema declare();
  static const Traits traits;
};

}  // namespace gridwright
