#pragma once

#include "engine/base/cell.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// The `is_futile` of a system that pushes.
bool never_pushes(const State& start, Cell target);

/// The `relax` of one that pushes whole rows, or pieces that may pass through each other.
void relax_shoves(const State& start, Relaxation& relaxation);

}  // namespace gridwright
