#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>

#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/to_state.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/solver.hpp"
#include "tests/benchmarks/program_runs.hpp"
#include "tests/benchmarks/timing.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

constexpr const char* kPushing = "[ > agent | rock ] -> [ > agent | > rock ]";

void define_rock(Level& level) { level.prefabs.push_back({"rock", EntitySpec{}.add("appearance").add("blocking")}); }

Level with_pushing_as_a_rule(const Level& sokoban) {
  Level level = sokoban;
  define_rock(level);
  level.objective = {};
  level.rules = {kPushing, "win all rock on exit"};
  sokoban.board.each_stack([&](Cell cell, const Stack& stack) {
    std::vector<EntitySpec> specs = stack.specs();
    std::ranges::replace(specs, EntitySpec::of("box"), EntitySpec::of("rock"));
    level.board.set(cell, Stack(std::move(specs)));
  });
  return level;
}

/// Level by level in turn, so that the machine's drift falls on both alike.
void rule_against_built_in(benchmark::State& state, bool is_plain) {
  constexpr std::size_t kLevels = 100;
  const std::string path = shared_path("samples/boxoban/hard_000.txt");
  if (path.empty()) return state.SkipWithError("skipped: there is no ../shared");
  const std::vector<Level> levels = must(load_levels(path, {}, standard_catalog())).levels;
  for ([[maybe_unused]] const auto once : state) {
    std::array<double, 2> seconds{};
    std::array<double, 2> bytes{};
    std::array<double, 2> states{};
    for (const Level& sokoban : std::span(levels).first(kLevels)) {
      std::array<Solution, 2> solutions;
      for (std::size_t i = 0; i < 2; ++i) {
        const Level level = i == 0 ? sokoban : with_pushing_as_a_rule(sokoban);
        seconds[i] +=
            seconds_for([&] { solutions[i] = solve(must(to_state(level, standard_catalog())), {.plain = is_plain}); });
        bytes[i] += static_cast<double>(solutions[i].memory_bytes);
        states[i] += static_cast<double>(solutions[i].states);
      }
      if (solutions[0].minimum() != solutions[1].minimum()) return state.SkipWithError("a minimum differs");
    }
    state.counters["s_built_in"] = seconds[0];
    state.counters["s_rule"] = seconds[1];
    state.counters["time_ratio"] = seconds[1] / seconds[0];
    state.counters["bytes_a_state_built_in"] = bytes[0] / states[0];
    state.counters["bytes_a_state_rule"] = bytes[1] / states[1];
  }
}

/// A field of rocks, with more late rules about pieces that never change.
State rock_field(int side, int idle_rules) {
  Level level = make_level({side, side});
  define_rock(level);
  level.board.add({1, 1}, EntitySpec::of("agent"));
  for (int y = 4; y < side; y += 2) {
    for (int x = 0; x < side; x += 2) level.board.add({x, y}, EntitySpec::of("rock"));
  }
  level.rules = {kPushing, "late [ agent | exit ] -> cancel"};
  level.rules.insert(level.rules.end(), static_cast<std::size_t>(idle_rules), "late [ rock | rock | rock ] -> [ | | ]");
  return must(to_state(level, standard_catalog()));
}

void rule_steps(benchmark::State& state) {
  constexpr int kSteps = 20'000;
  const auto walk = [](State& game) {
    for (int i = 0; i < kSteps; ++i) step(game, i % 2 == 0 ? Action::right : Action::left);
  };
  State small = rock_field(16, 0);
  State large = rock_field(256, 0);
  State idle = rock_field(256, 100);
  for ([[maybe_unused]] const auto once : state) {
    const auto [on_small, on_large] = best_seconds(
        15, [&] { walk(small); }, [&] { walk(large); });
    const auto [with_none, with_idle] = best_seconds(
        15, [&] { walk(large); }, [&] { walk(idle); });
    state.counters["ns_16"] = on_small / kSteps * 1e9;
    state.counters["ratio_256_to_16"] = on_large / on_small;
    state.counters["ns_an_idle_rule"] = (with_idle - with_none) / kSteps / 100 * 1e9;
  }
}

BENCHMARK_CAPTURE(rule_against_built_in, plain, true)->Name("rules_boxoban")->Apply(run_once);
BENCHMARK_CAPTURE(rule_against_built_in, search, false)->Name("solver_rocks")->Apply(run_once);
BENCHMARK(rule_steps)->Name("rules_step")->Apply(run_once);

}  // namespace
}  // namespace gridwright::testing
