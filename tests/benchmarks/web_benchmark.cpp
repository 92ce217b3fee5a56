#include <benchmark/benchmark.h>

#include <algorithm>

#include "engine/interchange/level_files.hpp"
#include "engine/level/to_state.hpp"
#include "engine/solver/solver.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/replayers.hpp"

namespace gridwright::testing {
namespace {

/// Plays the last level's solution over and over, each time in a new play, through the C interface on both sides.
void web_step(benchmark::State& run, const std::string& file, std::size_t wanted_steps) {
  const Level level = must(load_levels(source_path(file), {}, standard_catalog())).levels.back();
  const State start = must(to_state(level, standard_catalog()));
  std::vector<std::string> inputs;
  for (const Action action : solve(start).actions) inputs.emplace_back(start.actions()[action].name);
  std::string games;
  const std::size_t plays = wanted_steps / inputs.size();
  for (std::size_t i = 0; i < plays; ++i) games += replayer_game(level, inputs);
  for ([[maybe_unused]] const auto once : run) {
    double native = 1e9;
    double web = 1e9;
    for (int round = 0; round < 3; ++round) {
      native = std::min(native, std::stod(run_replayer(native_replayer(), games, true)));
      web = std::min(web, std::stod(run_replayer(web_replayer(), games, true)));
    }
    const auto steps = static_cast<double>(plays * inputs.size());
    run.counters["native_ns"] = native / steps * 1e9;
    run.counters["web_ns"] = web / steps * 1e9;
    run.counters["ratio"] = web / native;
  }
}

BENCHMARK_CAPTURE(web_step, boxes, "levels/02-loading-bay.json", 100'000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(web_step, guards, "levels/17-night-shift.json", 100'000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(web_step, machines, "levels/30-the-works.json", 100'000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(web_step, rules, "examples/puzzlescript/moonflowers.txt", 20'000)
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace gridwright::testing
