#include "tests/support/naive_search.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "engine/pieces/goals/objectives.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright::testing {
namespace {

int last_turn_that_matters(const Setup& setup) {
  if (setup.turn_limit) return *setup.turn_limit;
  return setup.objective.name == "survive_exit" ? from_row<SurviveExit>(setup.objective_parameters.data()).turns : 0;
}

}  // namespace

NaiveResult naive_search(const State& start, std::size_t max_states) {
  const int horizon = last_turn_that_matters(start.setup());
  std::unordered_set<std::string> seen;
  std::deque<State> open{start};
  State next = start;
  for (; !open.empty(); open.pop_front()) {
    if (seen.size() > max_states) return {};
    for (const Action action : start.actions().all()) {
      next = open.front();
      if (step(next, action).failed()) continue;
      if (next.status() == GameStatus::won) return {Verdict::solved, next.turn() - start.turn()};
      if (next.status() == GameStatus::lost) continue;
      // Shots use the same slots again and again.
      std::string key = entity_bytes(next.world(), start.setup().live_origins.size());
      key += std::to_string(std::min(next.turn(), horizon));
      if (seen.insert(std::move(key)).second) open.push_back(next);
    }
  }
  return {Verdict::unsolvable};
}

}  // namespace gridwright::testing
