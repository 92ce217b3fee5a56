#include <benchmark/benchmark.h>

#include "engine/formats/level_json.hpp"
#include "engine/platform/files.hpp"
#include "engine/play/agent_game.hpp"
#include "engine/rules/turn.hpp"
#include "tests/benchmarks/timing.hpp"
#include "tests/support/process.hpp"

namespace gridwright::testing {
namespace {

constexpr int kAgentSteps = 20'000;
constexpr int kPictureSteps = 200;
constexpr int kEpisodeSteps = 200;

void step_in_place(const State& start) {
  State state = start;
  for (int i = 0; i < kAgentSteps; ++i) {
    step(state, action_at(i));
    if (state.status() != GameStatus::playing || state.turn() == kEpisodeSteps) state = start;
  }
}

void step_as_agent(AgentGame& game) {
  for (int i = 0; i < kAgentSteps; ++i) {
    if (!game.step(action_at(i)) || game.turn().done()) game.reset(game.turn().info.seed);
  }
}

/// 0 if Python or Gymnasium is missing.
double python_steps_a_second(const std::string& level, const std::string& kind, int steps) {
  const TemporaryFolder folder;
  Process python({source_path("scripts/with-python"), "python3", source_path("tests/benchmarks/python_benchmark.py"),
                  level, kind, std::to_string(steps), std::to_string(kEpisodeSteps)},
                 {"GRIDWRIGHT_LIBRARY=" + built_path("libgridwright_env.so")}, folder / "seconds");
  return python.wait().status == 0 ? steps / std::stod(*read_file(folder / "seconds")) : 0;
}

void agent_steps_a_second(benchmark::State& run, const std::string& name) {
  const std::string path = source_path("levels/" + name + ".json");
  const Level level = *load_level(path);
  AgentGame game = *AgentGame::of(level, level.seed, kEpisodeSteps, standard_catalog());
  const State start = game.play().state;
  for ([[maybe_unused]] const auto once : run) {
    const auto seconds = best_seconds(
        5, [&] { step_in_place(start); }, [&] { step_as_agent(game); });
    run.counters["engine"] = kAgentSteps / seconds[0];
    run.counters["environment"] = kAgentSteps / seconds[1];
    run.counters["python_grid"] = python_steps_a_second(path, "grid", kAgentSteps);
    run.counters["python_no_mask"] = python_steps_a_second(path, "no_mask", kAgentSteps);
    run.counters["python_rgb"] = python_steps_a_second(path, "rgb", kPictureSteps);
    if (run.counters["python_grid"] == 0) run.SkipWithError("the Python package could not be run");
  }
}

BENCHMARK_CAPTURE(agent_steps_a_second, boxes, "02-loading-bay")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(agent_steps_a_second, guards, "17-night-shift")->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace gridwright::testing
