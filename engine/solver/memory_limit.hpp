#pragma once

#include "engine/solver/solver.hpp"

namespace gridwright {

/// What a search has found when there was no memory to begin it.
inline Solution out_of_memory() { return {.limit = Limit::memory, .actions = {}}; }

}  // namespace gridwright
