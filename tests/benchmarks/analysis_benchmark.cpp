#include <benchmark/benchmark.h>

#include "engine/analysis/state_graph.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/to_state.hpp"
#include "tests/benchmarks/program_runs.hpp"
#include "tests/benchmarks/timing.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

/// `bytes_a_state` is what counts against the limit on memory. The peak is the whole program's, with its levels.
void analysis_of_level(benchmark::State& state, const char* sample, std::size_t number) {
  constexpr std::uint64_t kMostStates = 3'000'000;
  if (lacks_samples(state)) return;
  for ([[maybe_unused]] const auto once : state) {
    std::array<Run, 2> runs;
    const auto analyse_on = [&](std::size_t threads) {
      runs.at(threads - 1) = run_program({built_path("gridwright"), "analyze", "--json", shared_path(sample),
                                          "--levels", std::to_string(number), "--max-states",
                                          std::to_string(kMostStates), "--threads", std::to_string(threads)});
    };
    const auto [one, two] = best_seconds(
        2, [&] { analyse_on(1); }, [&] { analyse_on(2); });
    if (runs[0].output.empty() || runs[0].output != runs[1].output) return state.SkipWithError("the figures differ");
    const double states = parse_json_lines(runs[0].output).front()["states"].number();
    state.counters["states"] = states;
    state.counters["peak_mb"] = runs[0].ending.peak_bytes / (1U << 20U);
    state.counters["peak_bytes_a_state"] = runs[0].ending.peak_bytes / states;
    state.counters["wall_s_one"] = one;
    state.counters["wall_s_two"] = two;
    state.counters["speed_up"] = one / two;

    const Level level = must(load_levels(shared_path(sample), {}, standard_catalog())).levels.at(number - 1);
    const StateGraph graph(must(to_state(level, standard_catalog())), Budget({.max_states = kMostStates}));
    state.counters["bytes_a_state"] = static_cast<double>(graph.bytes()) / graph.size();
  }
}

BENCHMARK_CAPTURE(analysis_of_level, boxoban, kBoxoban, 7)->Name("analysis_boxoban")->Apply(run_once);
BENCHMARK_CAPTURE(analysis_of_level, microban, kMicroban, 7)->Name("analysis_microban")->Apply(run_once);
BENCHMARK_CAPTURE(analysis_of_level, game, "conformance/puzzlescript/games/heroes_of_sokoban.txt", 12)
    ->Name("analysis_puzzlescript")
    ->Apply(run_once);

}  // namespace
}  // namespace gridwright::testing
