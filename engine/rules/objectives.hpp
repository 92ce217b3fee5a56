#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// The parameters of the `survive_exit` objective.
struct SurviveExit {
  int turns = 20;

  static Schema declare();
};

void add_objectives(Ruleset& rules);

}  // namespace gridwright
