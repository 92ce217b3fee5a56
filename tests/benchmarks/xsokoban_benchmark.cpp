#include <benchmark/benchmark.h>

#include <future>

#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/reducer.hpp"
#include "engine/solver/solver.hpp"
#include "tests/benchmarks/program_runs.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

/// The default search, as `solve --timeout 10 --threads 1` runs it, but stopped once it has shown a win.
Solution search_until_won(const State& start) {
  SearchMonitor monitor;
  std::future<Solution> search =
      std::async(std::launch::async, [&] { return solve(start, {.timeout_seconds = 10, .monitor = &monitor}); });
  while (search.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
    monitor.cancel = monitor.shortest_found >= 0;
  return search.get();
}

void xsokoban(benchmark::State& state) {
  if (lacks_samples(state)) return;
  const std::vector<Level> levels =
      must(load_levels(shared_path("samples/sokoban/xsokoban_90.xsb"), {}, standard_catalog())).levels;
  for ([[maybe_unused]] const auto once : state) {
    std::vector<std::string> won;
    for (std::size_t i = 0; i < levels.size(); ++i) {
      const State start = must(to_state(levels[i], standard_catalog()));
      const Solution solution = search_until_won(start);
      if (solution.verdict == Verdict::unsolvable) return state.SkipWithError("a level is called unsolvable");
      if (!solution.is_solvable()) continue;
      if (!wins_with(start, solution.best_win())) return state.SkipWithError("a win does not replay");
      won.push_back(std::to_string(i + 1));
      state.counters["won_of_first_20"] += i < 20 ? 1 : 0;
      state.counters["won_in_1_s"] += solution.seconds <= 1 ? 1 : 0;
    }
    state.counters["levels"] = static_cast<double>(levels.size());
    state.counters["won"] = static_cast<double>(won.size());
    state.SetLabel("won: " + join(won, " "));
  }
}

BENCHMARK(xsokoban)->Name("solver_xsokoban")->Apply(run_once);

}  // namespace
}  // namespace gridwright::testing
