#pragma once

#include "engine/ecs/schema.hpp"

namespace gridwright {

/// The parameters of the `survive_exit` objective.
struct SurviveExit {
  int turns = 20;

  static Schema declare();
};

/// The parameters of `collect` and `default`.
struct CollectGoal {
  bool lost_item = false;

  static Schema declare();
};

/// The parameters of `push`.
struct PushGoal {
  bool must_push = false;
  bool lost_box = false;

  static Schema declare();
};

}  // namespace gridwright
