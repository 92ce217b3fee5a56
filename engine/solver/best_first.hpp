#pragma once

#include <atomic>

#include "engine/solver/bare_slots.hpp"
#include "engine/solver/solver.hpp"

namespace gridwright {

/// What a search has of the machine, when it runs beside others. Its result, if it gets one, does not depend on this.
struct ResourceShare {
  std::uint64_t memory_bytes = 0;
  std::atomic<int>* spare_threads = nullptr;  ///< It takes from these, and gives them back.
};

/// A* over the step function, with whatever shortcuts the level's declarations allow. The game must still be playing.
Solution search_best_first(const State& start, const SolveOptions& options, const ResourceShare& share, Detail detail);

/// `solve`, within a share.
Solution solve(const State& start, const SolveOptions& options, const ResourceShare& share);

}  // namespace gridwright
