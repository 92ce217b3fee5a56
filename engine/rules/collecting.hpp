#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct Collectible {
  static Schema declare();
};

struct Required {
  static Schema declare();
};

void add_collecting(Ruleset& rules);

}  // namespace gridwright
