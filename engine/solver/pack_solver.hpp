#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <shared_mutex>
#include <vector>

#include "engine/solver/solver.hpp"

namespace gridwright {

/// At least 1, also where the system does not say.
int core_count();

/// Shares the threads and the memory of `options` among levels that are solved side by side, so that no result
/// depends on how many threads there are. Threads that run out of levels join the searches that are left.
class PackSolver {
 public:
  /// `workers` threads, no more than `options.threads`, will call `solve`, and each then calls `retire` once.
  PackSolver(const SolveOptions& options, int workers);

  /// A search that outgrows its share of the memory is made again, alone, with all of it.
  Solution solve(const State& start, SearchMonitor* monitor = nullptr, std::vector<Action> known_win = {});
  void retire() { ++spare_threads_; }

 private:
  SolveOptions options_;
  int workers_;
  std::atomic<int> spare_threads_;
  std::mutex turnstile_;  ///< Keeps newcomers from starving one that waits to be alone.
  std::shared_mutex memory_;
};

}  // namespace gridwright
