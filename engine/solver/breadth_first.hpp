#pragma once

#include "engine/solver/solver.hpp"

namespace gridwright {

/// The search itself, from a state that is still being played: no heuristic and no deadlock pruning.
Solution search_breadth_first(const State& start, const SolveOptions& options);

}  // namespace gridwright
