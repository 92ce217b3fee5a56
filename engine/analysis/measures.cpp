#include "engine/analysis/measures.hpp"

#include <algorithm>

namespace gridwright {
namespace {

/// The different places, other than itself and a loss, that the actions which `counts` accepts lead to from a state.
template <class Counts>
std::size_t outcomes(const StateGraph& graph, std::uint32_t state, Counts counts) {
  std::array<std::uint32_t, ActionTable::kMostActions> seen{};
  std::size_t count = 0;
  for (const Action action : graph.distinct_actions()) {
    const std::uint32_t next = graph.after(state, action);
    if (next == state || next == StateGraph::kLoss || !counts(action)) continue;
    if (std::ranges::count(std::span(seen).first(count), next) == 0) seen.at(count++) = next;
  }
  return count;
}

double mean_choices(const StateGraph& graph) {
  std::uint64_t total = 0;
  for (std::uint32_t state = 0; state < graph.expanded(); ++state)
    total += outcomes(graph, state, [](Action /*action*/) { return true; });
  return static_cast<double>(total) / std::max(1U, graph.expanded());
}

void measure_steps(std::span<const Action> solution, const StateGraph& graph, const DeadEnds& dead_ends,
                   const ShortestWays& ways, std::vector<Measure>& measures) {
  double forced = 0;
  double risky = 0;
  std::uint32_t state = 0;
  int depth = 0;
  for (const Action taken : solution) {
    const auto is_best = [&](Action action) { return ways.takes(state, depth, action); };
    const auto is_fatal = [&](Action action) { return dead_ends.is_hopeless(graph.after(state, action), depth + 1); };
    forced += outcomes(graph, state, is_best) == 1 ? 1 : 0;
    risky += std::ranges::any_of(graph.actions(), is_fatal) ? 1 : 0;
    state = graph.after(state, taken);
    ++depth;
  }
  measures.push_back(
      {"forced_steps", "Forced steps", "Steps of the solution with only one way on that keeps the minimum.", forced});
  measures.push_back({"risky_steps", "Risky steps",
                      "Steps of the solution at which some action loses or leads to a dead end.", risky,
                      dead_ends.limit()});
}

}  // namespace

double direction_changes(std::vector<Action> actions) {
  std::erase_if(actions, std::not_fn(is_direction));
  actions.erase(std::unique(actions.begin(), actions.end()), actions.end());
  return actions.empty() ? 0 : static_cast<double>(actions.size() - 1);
}

std::vector<Measure> take_measures(const Analysis& analysis, const StateGraph& graph, const DeadEnds& dead_ends,
                                   const ShortestWays* ways) {
  const StateCensus& census = analysis.census;
  if (census.limit == Limit::cancelled || graph.expanded() == 0) return {};
  std::vector<Measure> measures{
      {"choices", "Choices a state", "Different states or wins that one action leads to, on average.",
       mean_choices(graph), graph.limit()},
      {"greatest_depth", "Greatest depth", "The most actions that any state takes to reach.",
       static_cast<double>(graph.depth_count() - 1), graph.limit()},
      {"dead_end_percent", "Dead ends, %", "The share of states from which no win is possible.",
       100 * static_cast<double>(census.dead_ends) / static_cast<double>(census.states), census.limit}};
  if (analysis.solution.verdict != Verdict::solved) return measures;

  const auto& by_depth = census.dead_ends_by_depth;
  const auto first = std::ranges::find_if(by_depth, [](std::uint64_t count) { return count > 0; });
  if (first != by_depth.end()) {
    measures.push_back({"first_dead_end", "First dead end", "The fewest actions that lead to a dead end.",
                        static_cast<double>(first - by_depth.begin()), census.limit});
  }
  measures.push_back({"direction_changes", "Changes of direction", "How often the solution changes direction.",
                      direction_changes(analysis.solution.actions)});
  if (ways != nullptr) measure_steps(analysis.solution.actions, graph, dead_ends, *ways, measures);
  return measures;
}

}  // namespace gridwright
