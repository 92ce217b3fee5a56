#include "engine/solver/pack_solver.hpp"

#include <algorithm>
#include <thread>

#include "engine/platform/memory.hpp"
#include "engine/solver/best_first.hpp"
#include "engine/solver/memory_limit.hpp"

namespace gridwright {

int core_count() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

PackSolver::PackSolver(const SolveOptions& options, int workers)
    : options_(options), workers_(workers), spare_threads_(options.threads - workers) {}

Solution PackSolver::solve(const State& start, SearchMonitor* monitor, std::vector<Action> known_win) {
  SolveOptions options = options_;
  options.monitor = monitor;
  options.known_win = std::move(known_win);
  Solution first;
  {
    std::unique_lock entering(turnstile_);
    const std::shared_lock sharing(memory_);
    entering.unlock();
    const ResourceShare share{options.max_memory_bytes / static_cast<std::uint64_t>(workers_), &spare_threads_};
    first = gridwright::solve(start, options, share);
    if (first.limit != Limit::memory || workers_ == 1) return first;
  }
  const std::scoped_lock entering(turnstile_);
  const std::scoped_lock alone(memory_);
  return_free_memory();
  Solution solution = gridwright::solve(start, options);
  return_free_memory();
  return after_second_attempt(first, std::move(solution));
}

}  // namespace gridwright
