#pragma once

#include "engine/solver/solver.hpp"

namespace gridwright {

/// What a search has found when there was no memory to begin it.
inline Solution out_of_memory() { return {.limit = Limit::memory, .actions = {}}; }

/// The result of a search that outgrew its share of the memory, and was made again. The first attempt depends on the
/// share, so its win and its bound count only if the second was ended by the clock or by cancelling.
Solution after_second_attempt(const Solution& first, Solution second);

}  // namespace gridwright
