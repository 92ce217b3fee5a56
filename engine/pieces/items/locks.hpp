#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct Key {
  Symbol key_id;

  static Schema declare();
};

struct Locked {
  Symbol key_id;

  static Schema declare();
};

void add_locks(Ruleset& rules);

}  // namespace gridwright
