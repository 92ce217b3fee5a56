#pragma once

#include "engine/analysis/analysis.hpp"
#include "engine/analysis/budget.hpp"
#include "engine/analysis/state_edges.hpp"

namespace gridwright {

/// The states of a graph that are proved to lead to no win. An open one is taken to win at once, so a graph that was
/// cut short gives too few and never too many.
class DeadEnds {
 public:
  /// The most that it takes beside the edges.
  static std::uint64_t bytes_for(std::uint64_t states, std::uint64_t edges) {
    return (2 * states + states / 4 + edges) * sizeof(std::uint32_t);
  }

  /// `start` and `limit` are the graph's.
  DeadEnds(StateEdges edges, const State& start, Limit limit, const Budget& budget);

  /// If not none, there may be more.
  Limit limit() const { return limit_; }
  /// For what a StateGraph gives as a successor, reached by `depth` actions.
  bool is_hopeless(std::uint32_t state, int depth) const;
  StateCensus census() const;

 private:
  StateEdges edges_;
  std::vector<std::uint32_t> to_win_;  ///< By state: the fewest actions, or 0 for no win. Empty if not worked out.
  std::size_t area_;
  std::int64_t most_actions_;
  Limit limit_;
};

}  // namespace gridwright
