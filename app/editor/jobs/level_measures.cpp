#include "app/editor/jobs/level_measures.hpp"

#include <algorithm>
#include <set>

#include "engine/analysis/rule_use.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/solution_json.hpp"
#include "engine/level/project.hpp"
#include "engine/level/resolver.hpp"
#include "engine/level/to_state.hpp"
#include "engine/level/traits.hpp"
#include "engine/play/reducer.hpp"
#include "engine/publish/known_win.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kMostMessageBytes = 240;

void count_pieces(const Level& level, const Catalog& catalog, LevelMeasures& measures) {
  const Resolver resolver(level, catalog);
  std::map<const void*, int> pieces_of_stack;
  std::set<std::string> kinds;
  level.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
    const auto [known, is_new] = pieces_of_stack.try_emplace(stack.identity(), 0);
    for (std::size_t i = 0; is_new && i < stack.size(); ++i) {
      if (!stack[i].prefab.empty()) kinds.insert(stack[i].prefab);
      if (layer_of(resolver.resolve(stack)[i]) != Layer::terrain) ++known->second;
    }
    measures.pieces += known->second;
  });
  measures.kinds.assign(kinds.begin(), kinds.end());
}

}  // namespace

Solution search_briefly(const Level& level, const State& start, double seconds, SearchMonitor& monitor) {
  constexpr std::uint64_t kBytes = std::uint64_t{256} << 20U;
  static const std::uint64_t bytes = std::min(kBytes, default_memory_bytes());
  return solve(start,
               with_stored_win({.max_memory_bytes = bytes, .timeout_seconds = seconds, .monitor = &monitor}, level));
}

bool is_last_search(const Solution& solution, double seconds) {
  return solution.limit != Limit::time || seconds >= kSecondsPerLevel;
}

std::optional<int> LevelMeasures::minimum() const {
  return is_searched && solution.verdict == Verdict::solved ? std::optional(solution.minimum()) : std::nullopt;
}

std::optional<int> LevelMeasures::best_length() const {
  return solution.is_solvable() ? std::optional(static_cast<int>(solution.best_win().size())) : std::nullopt;
}

std::string_view LevelMeasures::verdict_word() const {
  if (is_only_solvable(solution)) return "Solvable";
  if (!is_final) return "";
  if (!error.empty()) return is_readable ? "Invalid" : "Unreadable";
  if (means_no_minimum(solution.limit)) return solution.limit == Limit::chance ? "Random" : "Real time";
  if (is_unsolvable()) return "Unsolvable";
  return minimum() ? "Solved" : "Unknown";
}

LevelMeasures measure_level(const Result<Level>& level, const Catalog& catalog, double seconds,
                            SearchMonitor& monitor) {
  if (!level) return {.error = level.error().in_file("").text(), .is_searched = true, .is_final = true};
  LevelMeasures measures{.name = level->name,
                         .message = replace_invalid_utf8(level->message.substr(0, kMostMessageBytes)),
                         .is_readable = true,
                         .size = level->size(),
                         .stored_minimum = level->minimum,
                         .shared_lines = shared_lines(*level)};
  count_pieces(*level, catalog, measures);
  if (seconds <= 0) return measures;
  measures.is_searched = true;
  const Result<State> start = to_state(*level, catalog);
  if (!start) {
    measures.error = start.error().message;
    measures.is_final = true;
    return measures;
  }
  if (has_lapsed_solution(*level)) measures.stored_solution_wins = false;
  if (level->solution) measures.stored_solution_wins = wins_with(*start, *level->solution);
  measures.solution = search_briefly(*level, *start, seconds, monitor);
  measures.is_final = is_last_search(measures.solution, seconds);
  if (measures.minimum() && !level->rules.empty())
    measures.lines_fired = lines_fired(*start, measures.solution.actions);
  return measures;
}

}  // namespace gridwright::editor
