#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"
#include "tests/benchmarks/program_runs.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

/// The original engine's times are recorded, and scaled by what the yardstick takes here.
void puzzlescript(benchmark::State& state) {
  constexpr double kRecordedYardstickSeconds = 2.30;
  const TemporaryFolder folder;
  if (lacks_samples(state) || !builds_yardstick(state, folder / "yardstick")) return;
  const std::string table = must(read_file(shared_path("bench/puzzlescript-baseline.tsv")));
  const std::vector<std::string_view> lines = split(trim(table), '\n');
  for ([[maybe_unused]] const auto once : state) {
    const double yardstick =
        best_of_three({folder / "yardstick", shared_path(kBoxoban), "1000", "--prune"}).ending.cpu_seconds;
    std::vector<double> speed_ups;
    double logs = 0;
    for (const std::string_view line : std::span(lines).subspan(1)) {
      const std::vector<std::string_view> views = split(line, '\t');
      const std::vector<std::string> cells(views.begin(), views.end());
      const Run run = best_of_three({built_path("gridwright"), "solve", "--json", "--threads", "1", "--levels",
                                     std::to_string(std::stoi(cells.at(1)) + 1),
                                     shared_path("conformance/puzzlescript/games/" + cells.at(0))});
      state.counters["same_minimums"] += count_same(state, parse_json_lines(run.output), cells.at(2));
      speed_ups.push_back(std::stod(cells.at(4)) * yardstick / kRecordedYardstickSeconds / run.ending.cpu_seconds);
      logs += std::log(speed_ups.back());
    }
    state.counters["cpu_s_yardstick"] = yardstick;
    state.counters["speed_up"] = std::exp(logs / static_cast<double>(speed_ups.size()));
    state.counters["least"] = std::ranges::min(speed_ups);
    state.counters["most"] = std::ranges::max(speed_ups);
  }
}

/// Where the original engine ran out of time, it had still shown that no win takes `depth` actions or fewer.
bool agrees_with_original(const Value& result, const Value& original) {
  const std::string& verdict = result["verdict"].text();
  const bool has_win = verdict == "solved" || result["best_found"].is_list();
  const double length = verdict == "solved" ? result["minimum"].number()
                        : has_win           ? static_cast<double>(result["best_found"].items().size())
                                            : 0;
  if (original["status"].text() == "cap") return !has_win || length > original["depth"].number();
  if (original["status"].text() == "unsolvable") return !has_win;
  return verdict == "unknown" || result["minimum"] == original["minimum"];
}

void demo_levels(benchmark::State& state) {
  if (lacks_samples(state)) return;
  std::map<std::string, std::vector<Value>> games;
  for (const Value& level : parse_json_lines(must(read_file(shared_path("conformance/puzzlescript/minimums.jsonl")))))
    games[level["game"].text()].push_back(level);
  for ([[maybe_unused]] const auto once : state) {
    for (const auto& [game, levels] : games) {
      std::vector<std::string> numbers;
      for (const Value& level : levels) numbers.push_back(std::to_string(level["map"].integer().value() + 1));
      const std::vector<Value> results =
          parse_json_lines(run_solver("conformance/puzzlescript/games/" + game,
                                      {"--threads", "1", "--timeout", "3", "--levels", join(numbers, ",")})
                               .output);
      if (!std::ranges::equal(results, levels, agrees_with_original))
        return state.SkipWithError(("an answer differs in " + game).c_str());
      for (std::size_t i = 0; i < levels.size(); ++i) {
        state.counters["levels"] += 1;
        state.counters["proved"] += results[i]["verdict"].text() != "unknown" ? 1 : 0;
        state.counters["only_won"] += results[i]["best_found"].is_list() ? 1 : 0;
        state.counters["proved_by_original"] += levels[i]["status"].text() != "cap" ? 1 : 0;
      }
    }
  }
}

BENCHMARK(puzzlescript)->Name("solver_puzzlescript")->Apply(run_once);
BENCHMARK(demo_levels)->Name("solver_demo_levels")->Apply(run_once);

}  // namespace
}  // namespace gridwright::testing
