#pragma once

#include <limits>

#include "engine/analysis/analysis.hpp"
#include "engine/analysis/state_graph.hpp"

namespace gridwright {

/// The part of a graph that shortest solutions run through. Each meets its states at their least depth, since to meet
/// one sooner would be to win sooner.
class ShortestWays {
 public:
  static constexpr std::int64_t kMostWays = std::numeric_limits<std::int64_t>::max();

  /// The graph must hold its shortest solutions and outlive this.
  ShortestWays(StateGraph& graph, const Budget& budget);

  /// If not none, nothing else may be asked.
  Limit limit() const { return limit_; }
  /// Stops at kMostWays.
  std::int64_t count() const { return ways_.empty() ? 0 : ways_[0]; }
  bool is_saturated() const { return saturated_; }
  /// Whether a shortest solution takes this action in a state at this depth.
  bool takes(std::uint32_t state, int depth, Action action) const { return ways_after(state, depth, action) > 0; }

  /// ShortestSolutions::visits, or nothing if the budget ran out.
  std::optional<std::vector<double>> visits(const Budget& budget) const;
  /// `start` is the one that the graph was made from, with its loot.
  BestScore best_score(const State& start, const Budget& budget) const;

 private:
  std::int64_t ways_after(std::uint32_t state, int depth, Action action) const;
  std::vector<double> relative_ways(const Budget& budget) const;

  StateGraph* graph_;
  std::vector<std::int64_t> ways_;  ///< By state: to win on time from there.
  bool saturated_ = false;
  Limit limit_ = Limit::none;
};

/// The score that these actions end with.
std::int64_t score_after(State state, std::span<const Action> actions);

}  // namespace gridwright
