#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

// A designer's marks for the analysis and the generator. No system reads them.

struct MustUse {
  static Schema declare();
};

struct Vary {
  static Schema declare();
  static const Traits traits;
};

void add_intent(Ruleset& rules);

}  // namespace gridwright
