#pragma once

#include "engine/analysis/analysis.hpp"
#include "engine/analysis/state_graph.hpp"

namespace gridwright {

/// The states of a graph that are proved to lead to no win. One that was not expanded is taken to win at once, so a
/// graph that was cut short gives too few and never too many.
class DeadEnds {
 public:
  /// The graph must outlive this.
  DeadEnds(const StateGraph& graph, const Budget& budget);

  /// If not none, there may be more.
  Limit limit() const { return limit_; }
  /// For a state, kWin or kLoss, reached by `depth` actions.
  bool is_hopeless(std::uint32_t state, int depth) const;
  StateCensus census() const;

 private:
  const StateGraph* graph_;
  std::vector<std::uint32_t> to_win_;  ///< By state: the fewest actions, or 0 for no win. Empty if not worked out.
  std::int64_t most_actions_;
  Limit limit_;
};

}  // namespace gridwright
