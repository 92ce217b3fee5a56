#pragma once

#include "engine/base/cell.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// The `is_futile` of a system that pushes.
bool never_pushes(const State& start, Cell target);

/// The `outline` of one that pushes whole rows, or pieces that may pass through each other.
void outline_shoves(const State& start, Outline& outline);

/// The systems of a submove: `push` and `movement`, and `stride` for levels whose blocking is refined.
void add_walking(Ruleset& rules);

}  // namespace gridwright
