#include <benchmark/benchmark.h>

#include <algorithm>

#include "engine/platform/files.hpp"
#include "tests/benchmarks/program_runs.hpp"
#include "tests/benchmarks/timing.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

Value with_most(const std::vector<Value>& results, const char* key) {
  return *std::ranges::max_element(results, {}, [&](const Value& result) { return result[key].number(); });
}

double count_solved(const std::vector<Value>& results) {
  return static_cast<double>(
      std::ranges::count(results, "solved", [](const Value& result) { return result["verdict"].text(); }));
}

void boxoban(benchmark::State& state, bool is_plain) {
  if (lacks_samples(state)) return;
  const TemporaryFolder folder;
  if (!builds_yardstick(state, folder / "yardstick")) return;
  std::vector<std::string> yardstick{folder / "yardstick", shared_path(kBoxoban), "1000"};
  std::vector<std::string> flags{"--threads", "1"};
  (is_plain ? flags : yardstick).emplace_back(is_plain ? "--plain" : "--prune");
  for ([[maybe_unused]] const auto once : state) {
    double theirs = 1e9;
    double ours = 1e9;
    for (int round = 0; round < (is_plain ? 1 : 3); ++round) {
      const Run expected = run_program(yardstick);
      const Run run = run_solver(kBoxoban, flags);
      theirs = std::min(theirs, expected.ending.cpu_seconds);
      ours = std::min(ours, run.ending.cpu_seconds);
      const std::vector<Value> results = parse_json_lines(run.output);
      const Value largest = with_most(results, "states");
      state.counters["same_minimums"] = count_same(state, results, expected.output);
      state.counters["largest_search"] = largest["states"].number();
      state.counters["bytes_a_state"] = largest["bytes"].number() / largest["states"].number();
    }
    state.counters["cpu_s_yardstick"] = theirs;
    state.counters["cpu_s_gridwright"] = ours;
    state.counters["ratio"] = ours / theirs;
  }
}

void microban(benchmark::State& state) {
  if (lacks_samples(state)) return;
  for ([[maybe_unused]] const auto once : state) {
    const std::vector<Value> results =
        parse_json_lines(run_solver(kMicroban, {"--threads", "1", "--timeout", "2"}).output);
    state.counters["proved"] = count_solved(results);
    state.counters["same_as_known"] =
        count_same(state, results, must(read_file(shared_path("samples/sokoban/microban_155.minimum"))));
    double worst = 0;
    for (const Value& result : results) {
      if (result["states"].number() >= 100'000)
        worst = std::max(worst, result["bytes"].number() / result["states"].number());
    }
    state.counters["worst_bytes_a_state"] = worst;
  }
}

/// The level with the most boxes, so the longest keys. The peak counts the tables and the program too.
void microban_memory(benchmark::State& state) {
  if (lacks_samples(state)) return;
  for ([[maybe_unused]] const auto once : state) {
    const Run run = run_solver(kMicroban, {"--levels", "144", "--max-memory", "100"});
    const Value result = parse_json_lines(run.output).front();
    state.counters["states"] = result["states"].number();
    state.counters["limit_mb"] = 100;
    state.counters["peak_mb"] = run.ending.peak_bytes / (1U << 20U);
    state.counters["peak_bytes_a_state"] = run.ending.peak_bytes / result["states"].number();
  }
}

void grid_universe(benchmark::State& state) {
  if (lacks_samples(state)) return;
  for ([[maybe_unused]] const auto once : state) {
    const std::vector<Value> results =
        parse_json_lines(run_solver("samples/grid-universe", {"--threads", "1", "--timeout", "10"}).output);
    state.counters["proved"] = count_solved(results);
    state.counters["slowest_s"] = with_most(results, "seconds")["seconds"].number();
  }
}

void two_threads(benchmark::State& state, const char* sample, const char* levels) {
  if (lacks_samples(state)) return;
  for ([[maybe_unused]] const auto once : state) {
    std::array<std::vector<Value>, 2> results;
    const auto solve_on = [&](std::size_t threads) {
      results.at(threads - 1) =
          parse_json_lines(run_solver(sample, {"--levels", levels, "--threads", std::to_string(threads)}).output);
    };
    const auto [one, two] = best_seconds(
        2, [&] { solve_on(1); }, [&] { solve_on(2); });
    const auto actions = [](const Value& result) { return result["actions"]; };
    if (!std::ranges::equal(results[0], results[1], {}, actions, actions)) state.SkipWithError("the actions differ");
    state.counters["wall_s_one"] = one;
    state.counters["wall_s_two"] = two;
    state.counters["speed_up"] = one / two;
  }
}

BENCHMARK_CAPTURE(boxoban, search, false)->Name("solver_boxoban")->Apply(run_once);
BENCHMARK(microban)->Name("solver_microban")->Apply(run_once);
BENCHMARK(microban_memory)->Name("solver_memory")->Apply(run_once);
BENCHMARK(grid_universe)->Name("solver_grid_universe")->Apply(run_once);
BENCHMARK_CAPTURE(two_threads, pack, kBoxoban, "1-1000")->Name("solver_threads_pack")->Apply(run_once);
BENCHMARK_CAPTURE(two_threads, level, kMicroban, "139")->Name("solver_threads_level")->Apply(run_once);
BENCHMARK_CAPTURE(boxoban, plain, true)->Name("plain_boxoban")->Apply(run_once);

}  // namespace
}  // namespace gridwright::testing
