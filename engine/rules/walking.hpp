#pragma once

#include "engine/base/cell.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// The `is_futile` of a system that pushes.
bool never_pushes(const State& start, Cell target);

/// The systems of a submove: `push` and `movement`, and `stride` for levels whose blocking is refined.
void add_walking(Ruleset& rules);

}  // namespace gridwright
