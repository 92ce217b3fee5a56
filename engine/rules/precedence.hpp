#pragma once

#include <compare>

#include "engine/ecs/entity.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// Orders pieces on the board by cell, and those on one cell by what they are. Unlike entity order among pieces of
/// different kinds, this survives `from_state` and the solver's swapping of boxes.
bool goes_before(const State& state, Entity a, Entity b);

/// Orders two entities by their components and values alone.
std::strong_ordering compare_contents(const State& state, Entity a, Entity b);

}  // namespace gridwright
