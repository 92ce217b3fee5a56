#pragma once

#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

/// The state at the start of a level, or the level's first error. It does not refer to the level or the catalog.
Result<State> to_state(const Level& level, const Catalog& catalog);

}  // namespace gridwright
