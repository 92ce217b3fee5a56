#pragma once

#include "engine/solver/solver.hpp"

namespace gridwright {

/// The search itself, from a state that is still being played: no heuristic and no deadlock pruning.
/// With `reached`, it does not stop at a win, and marks there each cell that the agent gets to alive.
Solution search_breadth_first(const State& start, const SolveOptions& options, std::vector<bool>* reached = nullptr);

}  // namespace gridwright
