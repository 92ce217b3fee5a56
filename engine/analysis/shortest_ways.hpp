#pragma once

#include <deque>
#include <limits>
#include <memory>

#include "engine/analysis/analysis.hpp"
#include "engine/analysis/state_graph.hpp"
#include "engine/analysis/visited_states.hpp"

namespace gridwright {

/// The states that shortest solutions run through, copied out of a graph in its order. Each solution meets its states
/// at their least depth, since to meet one sooner would be to win sooner.
class ShortestWays {
 public:
  static constexpr std::int64_t kMostWays = std::numeric_limits<std::int64_t>::max();

  /// The graph is made from `start`, which can be won. Its memory counts against the budget.
  ShortestWays(const State& start, StateGraph& graph, const Budget& budget);

  /// The same from a graph of its own, which has only what a win in the proved `minimum` may run through.
  static std::unique_ptr<ShortestWays> within(const State& start, int minimum, const Budget& budget);

  /// Whether the level itself has not done what the graph said. If so, nothing else may be asked.
  bool has_strayed() const { return has_strayed_; }
  /// If not none, nothing else may be asked.
  Limit limit() const { return limit_; }
  std::uint64_t bytes() const { return visited_.bytes() + visited_.size() * extra_bytes_; }
  /// Stops at kMostWays.
  std::int64_t count() const { return count_; }
  bool is_saturated() const { return saturated_; }
  /// The steps of a shortest solution at which all the actions that keep the minimum lead to the same place.
  int forced_steps(std::span<const Action> solution) const;

  /// ShortestSolutions::visits, or nothing if the budget ran out.
  std::optional<std::vector<double>> visits(const Budget& budget);
  /// `start` is the one that this was made from, with its loot.
  BestScore best_score(const State& start, const Budget& budget) const;

 private:
  static constexpr std::uint32_t kWin = StateGraph::kWin;
  static constexpr std::uint32_t kOff = StateGraph::kLoss;

  void copy_states(StateGraph& graph, const Budget& budget);
  void count_ways();
  std::vector<double> relative_ways() const;

  std::span<const Action> actions() const { return visited_.space().start.actions().offered(); }
  int minimum() const { return static_cast<int>(first_win_.size()); }
  std::uint32_t first_at(int depth) const { return depth_starts_[static_cast<std::size_t>(depth)]; }
  /// A state, kWin, or kOff if no shortest solution takes the action there.
  std::uint32_t after(std::uint32_t state, Action action) const {
    return edges_[state * width_ + columns_[static_cast<std::size_t>(action)]];
  }

  std::size_t width_;
  std::size_t extra_bytes_;
  std::array<std::size_t, ActionTable::kMostActions> columns_{};
  std::vector<Action> first_win_;
  VisitedStates visited_;  ///< On entities, whose journal shows the cells that are passed over.
  Trial trial_;
  std::vector<std::uint32_t> depth_starts_;
  std::deque<std::uint32_t> edges_;
  std::int64_t count_ = 0;
  bool saturated_ = false;
  bool has_strayed_ = false;
  Limit limit_ = Limit::none;
};

/// For two searches of one level that have proved different things.
[[noreturn]] void report_disagreement();

/// The score that these actions end with.
std::int64_t score_after(State state, std::span<const Action> actions);

}  // namespace gridwright
