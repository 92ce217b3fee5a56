#include "engine/analysis/state_graph.hpp"

#include <algorithm>

#include "engine/debug/players.hpp"

namespace gridwright {
namespace {

constexpr std::size_t kNumber = sizeof(std::uint32_t);

/// Edges both ways, the cell, the count of ways, and three numbers for the walk back from the wins.
std::size_t extra_bytes(std::size_t actions) { return (2 * actions + 4) * kNumber + sizeof(std::int64_t); }

/// Where every turn count is a state of its own, the states would only end with the memory.
bool is_endless(const SearchSpace& space) {
  return space.turn_horizon >= std::numeric_limits<int>::max() && !space.start.setup().turn_limit;
}

}  // namespace

StateGraph::StateGraph(const State& start, const Budget& budget, Extent extent)
    : StateGraph(narrow(start), budget, extent) {}

StateGraph::StateGraph(const SearchSpace& space, const Budget& budget, Extent extent)
    : tried_(space.first_actions),
      waiting_matters_(std::ranges::count(space.actions, Action::wait) > 0),
      visited_(space, budget, extra_bytes(tried_.size())),
      trial_(space.start) {
  for (const Action action : actions()) {
    const Action tried_instead = std::ranges::count(tried_, action) > 0 ? action : Action::wait;
    columns_.at(static_cast<std::size_t>(action)) =
        static_cast<std::size_t>(std::ranges::find(tried_, tried_instead) - tried_.begin());
  }
  note_cell();
  depth_starts_.push_back(0);
  for (int depth = 0; expanded_ < size() && limit_ == Limit::none; ++depth) {
    if (extent == Extent::to_first_win && minimum() > 0) break;
    if (minimum() > 0 && depth >= 2 * minimum() && is_endless(space)) limit_ = Limit::actions;
    const std::uint32_t end = size();
    while (expanded_ < end && limit_ == Limit::none) {
      limit_ = budget.spent();
      if (limit_ == Limit::none && expand(depth)) ++expanded_;
      budget.show_search(size(), depth);
    }
    if (size() > end) depth_starts_.push_back(end);
  }
}

std::uint64_t StateGraph::bytes() const { return visited_.bytes() + (edges_.size() + cells_.size()) * kNumber * 9 / 8; }

void StateGraph::note_cell() {
  const std::optional<Cell> cell = first_player_cell(trial_.state());
  cells_.push_back(cell ? trial_.state().world().size().number(*cell) : kNoCell);
}

bool StateGraph::expand(int depth) {
  const std::uint32_t state = expanded_;
  visited_.load(trial_, state, depth);
  for (const Action action : tried_) {  // NOLINT(readability-use-anyofallof): it is done for its effects
    if (action == Action::wait && !waiting_matters_ && state != 0) {
      edges_.push_back(state);
      continue;
    }
    const GameStatus status = trial_.step(action);
    if (status == GameStatus::won && first_win_.empty()) {
      first_win_ = actions_to(state);
      first_win_.push_back(action);
    }
    if (status != GameStatus::playing) {
      edges_.push_back(status == GameStatus::won ? kWin : kLoss);
      continue;
    }
    const std::optional<std::uint32_t> next = visited_.keep(trial_, state, action);
    limit_ = visited_.limit();
    if (!next) return false;
    if (*next == cells_.size()) note_cell();
    edges_.push_back(*next);
  }
  return true;
}

}  // namespace gridwright
