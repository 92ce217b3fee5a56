#include "engine/analysis/dead_ends.hpp"

#include <algorithm>
#include <numeric>

namespace gridwright {
namespace {

bool must_stop(const Budget& budget, std::size_t round) { return round % 4096 == 0 && budget.spent() != Limit::none; }

/// For each state, the states that lead to it.
struct Parents {
  std::vector<std::uint32_t> starts;
  std::vector<std::uint32_t> states;
};

/// False if the budget ran out.
template <class Visit>
bool each_edge(const StateGraph& graph, const Budget& budget, Visit visit) {
  for (std::uint32_t from = 0; from < graph.expanded(); ++from) {
    if (must_stop(budget, from)) return false;
    for (const Action action : graph.distinct_actions()) {
      const std::uint32_t to = graph.after(from, action);
      if (to != from && to < graph.size()) visit(from, to);
    }
  }
  return true;
}

std::optional<Parents> find_parents(const StateGraph& graph, const Budget& budget) {
  Parents parents{std::vector<std::uint32_t>(graph.size() + 1), {}};
  if (!each_edge(graph, budget, [&](std::uint32_t /*from*/, std::uint32_t to) { ++parents.starts[to]; })) return {};
  std::partial_sum(parents.starts.begin(), parents.starts.end(), parents.starts.begin());
  parents.states.resize(parents.starts.back());
  const auto place = [&](std::uint32_t from, std::uint32_t to) { parents.states[--parents.starts[to]] = from; };
  if (!each_edge(graph, budget, place)) return {};
  return parents;
}

std::vector<std::uint32_t> find_actions_to_win(const StateGraph& graph, const Budget& budget) {
  const std::optional<Parents> parents = find_parents(graph, budget);
  if (!parents) return {};
  std::vector<std::uint32_t> to_win(graph.size());
  std::vector<std::uint32_t> queue;
  queue.reserve(graph.size());
  for (std::uint32_t state = 0; state < graph.size(); ++state) {
    const auto wins = [&](Action action) { return graph.after(state, action) == StateGraph::kWin; };
    if (state < graph.expanded() && std::ranges::none_of(graph.distinct_actions(), wins)) continue;
    to_win[state] = 1;
    queue.push_back(state);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (must_stop(budget, next)) return {};
    const std::uint32_t state = queue[next];
    for (std::uint32_t i = parents->starts[state]; i < parents->starts[state + 1]; ++i) {
      const std::uint32_t parent = parents->states[i];
      if (to_win[parent] != 0) continue;
      to_win[parent] = to_win[state] + 1;
      queue.push_back(parent);
    }
  }
  return to_win;
}

/// The first action is played even at or past the limit.
std::int64_t most_actions(const State& start) {
  const std::optional<int> limit = start.setup().turn_limit;
  return limit ? std::max(1, *limit - start.turn()) : std::numeric_limits<std::int64_t>::max();
}

}  // namespace

DeadEnds::DeadEnds(const StateGraph& graph, const Budget& budget)
    : graph_(&graph),
      to_win_(find_actions_to_win(graph, budget)),
      most_actions_(most_actions(graph.start())),
      limit_(either(graph.limit(), to_win_.empty() ? budget.spent() : Limit::none)) {}

bool DeadEnds::is_hopeless(std::uint32_t state, int depth) const {
  if (state >= to_win_.size()) return state == StateGraph::kLoss;
  return to_win_[state] == 0 || depth + std::int64_t{to_win_[state]} > most_actions_;
}

StateCensus DeadEnds::census() const {
  StateCensus census{limit_, graph_->size()};
  census.states_by_cell.resize(graph_->start().world().size().area());
  census.dead_ends_by_cell = census.states_by_cell;
  for (int depth = 0; depth < graph_->depth_count(); ++depth) {
    census.states_by_depth.push_back(graph_->first_at(depth + 1) - graph_->first_at(depth));
    std::uint64_t& dead_here = census.dead_ends_by_depth.emplace_back();
    for (std::uint32_t state = graph_->first_at(depth); state < graph_->first_at(depth + 1); ++state) {
      const std::uint64_t dead = is_hopeless(state, depth) ? 1 : 0;
      dead_here += dead;
      const std::uint32_t cell = graph_->cell_of(state);
      if (cell == StateGraph::kNoCell) continue;
      ++census.states_by_cell[cell];
      census.dead_ends_by_cell[cell] += dead;
    }
    census.dead_ends += dead_here;
  }
  return census;
}

}  // namespace gridwright
