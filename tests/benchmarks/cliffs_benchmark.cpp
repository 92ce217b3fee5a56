// Levels that are one piece, or one rule, away from what the solver is quickest at.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/base/json.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/level/to_state.hpp"
#include "engine/platform/files.hpp"
#include "engine/solver/solver.hpp"
#include "tests/benchmarks/program_runs.hpp"
#include "tests/benchmarks/timing.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

/// Each kind's ten levels are one run of the solver, against one of the yardstick on the ten bare boards.
void one_more_piece(benchmark::State& state) {
  const TemporaryFolder folder;
  if (lacks_samples(state) || !builds_yardstick(state, folder / "yardstick")) return;
  std::map<std::string, std::vector<Value>> kinds;
  for (const Value& each : parse_json_lines(must(read_file(shared_path("bench/one-more-piece.jsonl")))))
    kinds[each["kind"].text()].push_back(each);
  const auto is_same = [](const Value& result, const Value& known) {
    return result["verdict"] == known["verdict"] && result["minimum"] == known["minimum"];
  };
  for ([[maybe_unused]] const auto once : state) {
    double theirs = 0;
    double ours = 0;
    for (const auto& [kind, cases] : kinds) {
      std::vector<std::string> command{built_path("gridwright"), "solve", "--json", "--threads", "1"};
      for (const Value& each : cases)
        command.push_back(folder.write(fmt::format("{}-{}.json", kind, command.size()), to_json(each["level"])));
      const Run baseline = best_of_three({folder / "yardstick", shared_path(kBoxoban), "10", "--prune"});
      const Run run = best_of_three(command);
      if (!std::ranges::equal(parse_json_lines(run.output), cases, is_same))
        return state.SkipWithError(("an answer differs with " + kind).c_str());
      theirs += baseline.ending.cpu_seconds;
      ours += run.ending.cpu_seconds;
      state.counters["same_answers"] += static_cast<double>(cases.size());
      state.counters["ratio_" + kind] = run.ending.cpu_seconds / baseline.ending.cpu_seconds;
    }
    state.counters["cpu_s_yardstick"] = theirs;
    state.counters["cpu_s_gridwright"] = ours;
    state.counters["ratio"] = ours / theirs;
  }
}

/// The rules and prefabs of `game`, on a square of grass inside a wall. The mower is in the top row.
Level open_lawn(const Level& game, int side, int mower_column) {
  Level level = make_level({side + 2, side + 2});
  level.prefabs = game.prefabs;
  level.rules = game.rules;
  level.objective = game.objective;
  const Cell mower{1 + mower_column, 1};
  for (unsigned number = 0; number < level.size().area(); ++number) {
    const Cell cell = level.size().cell(number);
    const bool is_edge = std::min(cell.x, cell.y) == 0 || std::max(cell.x, cell.y) == side + 1;
    const char* piece = cell == mower ? "stubble" : "grass";
    level.board.set(cell, Stack({EntitySpec::of("floor"), EntitySpec::of(is_edge ? "wall" : piece)}));
  }
  level.board.add(mower, EntitySpec::of("agent"));
  return level;
}

void lawns(benchmark::State& state) {
  if (lacks_samples(state)) return;
  const std::vector<Value> cases = parse_json_lines(must(read_file(shared_path("conformance/own-rules.jsonl"))));
  const auto mow = std::ranges::find(cases, "mow", [](const Value& each) { return each["game"].text(); });
  if (mow == cases.end()) return state.SkipWithError("there is no game called mow");
  const Level game = must(level_from_value((*mow)["level"]));
  const Level from_corner = open_lawn(game, 8, 0);
  const Level beside_corner = open_lawn(game, 7, 1);
  const auto solve_lawn = [](const Level& level) {
    return solve(must(to_state(level, standard_catalog())), {.timeout_seconds = 10});
  };
  for ([[maybe_unused]] const auto once : state) {
    Solution mown;
    Solution hopeless;
    const auto [eight, seven] = best_seconds(
        3, [&] { mown = solve_lawn(from_corner); }, [&] { hopeless = solve_lawn(beside_corner); });
    if (mown.verdict != Verdict::solved || mown.minimum() != 8 * 8 - 1 || hopeless.verdict != Verdict::unsolvable)
      return state.SkipWithError("a lawn is not proved, or its answer is wrong");
    state.counters["ms_8_by_8"] = eight * 1e3;
    state.counters["ms_7_by_7"] = seven * 1e3;
  }
}

BENCHMARK(one_more_piece)->Name("solver_one_more_piece")->Apply(run_once);
BENCHMARK(lawns)->Name("solver_lawns")->Apply(run_once);

}  // namespace
}  // namespace gridwright::testing
