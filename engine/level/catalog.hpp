#pragma once

#include <vector>

#include "engine/level/level.hpp"

namespace gridwright {

/// The rules and built-in prefabs that levels are read against. A game copies `standard_catalog()` and adds to it.
struct Catalog {
  Ruleset rules;
  std::vector<Prefab> prefabs;  ///< Each may build on an earlier one.
};

/// The built-in rules and prefabs.
const Catalog& standard_catalog();

}  // namespace gridwright
