#include "engine/analysis/dead_ends.hpp"

#include <numeric>

#include "engine/analysis/state_graph.hpp"

namespace gridwright {
namespace {

/// For each state, the states that lead to it.
struct Parents {
  std::vector<std::uint32_t> starts;
  std::vector<std::uint32_t> states;
};

/// False if the budget ran out.
template <class Visit>
bool each_edge(const StateEdges& edges, const Budget& budget, Visit visit) {
  for (int depth = 0; depth < edges.depth_count(); ++depth) {
    if (budget.spent() != Limit::none) return false;
    edges.each_edge(depth, visit);
  }
  return true;
}

std::optional<Parents> find_parents(const StateEdges& edges, const Budget& budget) {
  if (budget.spent() != Limit::none) return {};
  Parents parents{std::vector<std::uint32_t>(edges.size() + 1), {}};
  if (!each_edge(edges, budget, [&](std::uint32_t /*from*/, std::uint32_t to) { ++parents.starts[to]; })) return {};
  std::partial_sum(parents.starts.begin(), parents.starts.end(), parents.starts.begin());
  parents.states.resize(parents.starts.back());
  const auto place = [&](std::uint32_t from, std::uint32_t to) { parents.states[--parents.starts[to]] = from; };
  if (!each_edge(edges, budget, place)) return {};
  return parents;
}

std::vector<std::uint32_t> find_actions_to_win(const StateEdges& edges, const Budget& budget) {
  const std::optional<Parents> parents = find_parents(edges, budget);
  if (!parents) return {};
  std::vector<std::uint32_t> to_win(edges.size());
  std::deque<std::uint32_t> queue;
  const auto reach_parents = [&](std::uint32_t state) {
    for (std::uint32_t i = parents->starts[state]; i < parents->starts[state + 1]; ++i) {
      const std::uint32_t parent = parents->states[i];
      if (to_win[parent] != 0) continue;
      to_win[parent] = to_win[state] + 1;
      queue.push_back(parent);
    }
  };
  for (std::uint32_t state = 0; state < edges.size(); ++state)
    to_win[state] = edges.kind(state) == StateEdges::Kind::wins || edges.kind(state) == StateEdges::Kind::open ? 1 : 0;
  for (std::uint32_t state = 0; state < edges.size(); ++state) {
    if (to_win[state] == 1) reach_parents(state);
  }
  for (std::size_t round = 0; !queue.empty(); ++round, queue.pop_front()) {
    if (round % 4096 == 0 && budget.spent() != Limit::none) return {};
    reach_parents(queue.front());
  }
  return to_win;
}

}  // namespace

DeadEnds::DeadEnds(StateEdges edges, const State& start, Limit limit, const Budget& budget)
    : edges_(std::move(edges)),
      to_win_(find_actions_to_win(edges_, budget)),
      area_(start.world().size().area()),
      most_actions_(actions_allowed(start)),
      limit_(either(limit, to_win_.empty() ? budget.spent() : Limit::none)) {}

bool DeadEnds::is_hopeless(std::uint32_t state, int depth) const {
  if (state >= edges_.size()) return state == StateGraph::kLoss;
  if (to_win_.empty()) return edges_.kind(state) == StateEdges::Kind::dead;
  return to_win_[state] == 0 || depth + std::int64_t{to_win_[state]} > most_actions_;
}

StateCensus DeadEnds::census() const {
  StateCensus census{limit_, edges_.size()};
  census.states_by_cell.resize(area_);
  census.dead_ends_by_cell = census.states_by_cell;
  for (int depth = 0; depth < edges_.depth_count(); ++depth) {
    const std::uint32_t end = edges_.first_at(depth + 1);
    census.states_by_depth.push_back(end - edges_.first_at(depth));
    std::uint64_t& dead_here = census.dead_ends_by_depth.emplace_back();
    for (std::uint32_t state = edges_.first_at(depth); state < end; ++state) {
      const std::uint64_t dead = is_hopeless(state, depth) ? 1 : 0;
      dead_here += dead;
      const std::uint32_t cell = edges_.cell_of(state);
      if (cell == StateEdges::kNoCell) continue;
      ++census.states_by_cell[cell];
      census.dead_ends_by_cell[cell] += dead;
    }
    census.dead_ends += dead_here;
  }
  return census;
}

}  // namespace gridwright
