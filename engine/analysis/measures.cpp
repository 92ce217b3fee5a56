#include "engine/analysis/measures.hpp"

#include <algorithm>
#include <functional>

namespace gridwright {

double direction_changes(std::vector<Action> actions) {
  std::erase_if(actions, std::not_fn(is_direction));
  actions.erase(std::unique(actions.begin(), actions.end()), actions.end());
  return actions.empty() ? 0 : static_cast<double>(actions.size() - 1);
}

std::vector<Measure> take_measures(const Analysis& analysis, const Tallies& tallies) {
  const StateCensus& census = analysis.census;
  if (census.limit == Limit::cancelled || tallies.expanded == 0) return {};
  std::vector<Measure> measures{
      {"choices", "Choices a state", "Different states or wins that one action leads to, on average.",
       static_cast<double>(tallies.choices) / static_cast<double>(tallies.expanded), tallies.limit},
      {"greatest_depth", "Greatest depth", "The most actions that any state takes to reach.",
       static_cast<double>(census.states_by_depth.size() - 1), tallies.limit},
      {"dead_end_percent", "Dead ends, %", "The share of states from which no win is possible.",
       100 * static_cast<double>(census.dead_ends) / static_cast<double>(census.states), census.limit}};
  if (!analysis.solution.is_solvable()) return measures;

  const auto& by_depth = census.dead_ends_by_depth;
  const auto first = std::ranges::find_if(by_depth, [](std::uint64_t count) { return count > 0; });
  if (first != by_depth.end()) {
    measures.push_back({"first_dead_end", "First dead end", "The fewest actions that lead to a dead end.",
                        static_cast<double>(first - by_depth.begin()), census.limit});
  }
  measures.push_back({"direction_changes", "Changes of direction", "How often the solution changes direction.",
                      direction_changes(analysis.solution.best_win())});
  if (tallies.forced_steps) {
    measures.push_back({"forced_steps", "Forced steps",
                        "Steps of the solution with only one way on that keeps the minimum.",
                        static_cast<double>(*tallies.forced_steps)});
  }
  if (tallies.risky_steps) {
    measures.push_back({"risky_steps", "Risky steps",
                        "Steps of the solution at which some action loses or leads to a dead end.",
                        static_cast<double>(*tallies.risky_steps), census.limit});
  }
  return measures;
}

}  // namespace gridwright
