#pragma once

#include <deque>

#include "engine/analysis/visited_states.hpp"

namespace gridwright {

/// The states that a game can reach while it goes on, in order of depth, and where each action leads from each.
class StateGraph {
 public:
  static constexpr std::uint32_t kWin = ~0U;
  static constexpr std::uint32_t kLoss = kWin - 1;
  static constexpr std::uint32_t kNoCell = ~0U;

  enum class Extent { whole, to_first_win };

  /// Leaves room in the budget's memory for counting ways and finding dead ends.
  StateGraph(const State& start, const Budget& budget, Extent extent = Extent::whole);

  /// If not none, some states are missing, and those from `expanded` on have no edges.
  Limit limit() const { return limit_; }
  std::uint32_t size() const { return visited_.size(); }
  std::uint32_t expanded() const { return expanded_; }
  std::uint64_t bytes() const;

  int depth_count() const { return static_cast<int>(depth_starts_.size()); }
  /// The states at a depth are those from `first_at(depth)` up to `first_at(depth + 1)`.
  std::uint32_t first_at(int depth) const {
    return depth < depth_count() ? depth_starts_[static_cast<std::size_t>(depth)] : size();
  }
  /// A shortest win, or nothing if none was met.
  const std::vector<Action>& first_win() const { return first_win_; }
  int minimum() const { return static_cast<int>(first_win_.size()); }
  /// Whether every shortest solution is in the graph.
  bool holds_shortest() const { return minimum() > 0 ? expanded_ >= first_at(minimum()) : limit_ == Limit::none; }

  /// A state, kWin or kLoss. It takes any of `actions`, though the search space folds some into `wait`.
  std::uint32_t after(std::uint32_t state, Action action) const {
    return edges_[state * tried_.size() + columns_[static_cast<std::size_t>(action)]];
  }
  std::span<const Action> actions() const { return start().actions().offered(); }
  /// The actions that can differ from each other.
  const std::vector<Action>& distinct_actions() const { return tried_; }
  /// The number of the first player's cell, or kNoCell.
  std::uint32_t cell_of(std::uint32_t state) const { return cells_[state]; }

  const State& start() const { return visited_.space().start; }
  std::vector<Action> actions_to(std::uint32_t state) const { return visited_.actions_to(state); }
  /// Valid until the next call.
  Trial& load(std::uint32_t state, int depth) {
    visited_.load(trial_, state, depth);
    return trial_;
  }

 private:
  StateGraph(const SearchSpace& space, const Budget& budget, Extent extent);
  bool expand(int depth);
  void note_cell();

  std::vector<Action> tried_;
  std::array<std::size_t, ActionTable::kMostActions> columns_{};
  bool waiting_matters_;
  VisitedStates visited_;
  Trial trial_;
  Limit limit_ = Limit::none;
  std::uint32_t expanded_ = 0;
  std::vector<std::uint32_t> depth_starts_;
  std::deque<std::uint32_t> edges_;
  std::deque<std::uint32_t> cells_;
  std::vector<Action> first_win_;
};

}  // namespace gridwright
