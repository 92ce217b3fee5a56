#pragma once

#include "engine/ecs/schema.hpp"

namespace gridwright {

struct Plate {
  static Schema declare();
  static const Traits traits;
};

struct Switch {
  static Schema declare();
  static const Traits traits;
};

enum class Closing { automatic, latch };

/// Closed while its entity is `blocking`.
struct Gate {
  Closing mode = Closing::automatic;

  static Schema declare();
  static const Traits traits;
};

}  // namespace gridwright
