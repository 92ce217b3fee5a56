#include "engine/solver/slots/abstract_graph.hpp"

namespace gridwright::slots {
namespace {

/// A kind that has gained more pieces than this is likely to fill the board in every way.
constexpr std::size_t kMostNewPieces = 3;
constexpr std::int64_t kWorkToStart = 150'000;
constexpr std::int64_t kWorkForARound = 4'000;
constexpr std::size_t kEdgesForAState = 64;

void index_edges(AbstractGraph& graph) {
  std::ranges::stable_sort(graph.edges, {}, &AbstractGraph::Edge::to);
  for (std::uint32_t state = 0, edge = 0; state <= graph.states.size(); ++state) {
    while (edge < graph.edges.size() && graph.edges[edge].to < state) ++edge;
    graph.arrivals.push_back(edge);
  }
}

}  // namespace

bool AbstractGraph::explore(const std::vector<RuleModel::Goal>& conditions, const Limits& limits) {
  const bool follows = std::ranges::any_of(abstraction.followed, [](Codes codes) { return codes != 0; });
  Effort effort(kWorkToStart);
  AbstractRound round(abstraction, effort, !follows);
  const AbstractGoal goal(abstraction, conditions);
  std::vector<std::uint32_t> inputs = abstraction.model->inputs;
  if (abstraction.model->has_ticks) inputs.push_back(AbstractRound::kTick);
  const std::size_t most_pieces = states[0].pieces().size() + kMostNewPieces + (follows ? 1 : 0);
  for (std::uint32_t from = 0; from < states.size(); ++from) {
    const AbstractState state = states[from];
    if (states.size() > limits.states || edges.size() > kEdgesForAState * limits.states ||
        state.pieces().size() > most_pieces || (from % 16 == 0 && (*limits.is_stopped)())) {
      return false;
    }
    const Truth is_won = goal.in(state);
    if (is_won != Truth::no) goals.push_back(from);
    if (is_won == Truth::yes) continue;
    for (const std::uint32_t input : inputs) {
      // One that is costly from the first is given up while there is effort left for a smaller one.
      effort = Effort(std::min(limits.effort->left(), effort.left() + kWorkForARound));
      const std::int64_t before = effort.left();
      const bool has_ended = round.play(state, input);
      limits.effort->spend(static_cast<std::size_t>(before - effort.left()) + 4 * round.ends().size());
      if (!has_ended && round.ends().size() > states.size()) states.clear();
      const auto remedied = static_cast<std::uint32_t>(remedies.size());
      remedies.insert(remedies.end(), round.effects().remedied.begin(), round.effects().remedied.end());
      if (round.effects().may_win) edges.push_back({from, kWon, input, remedied});
      for (const AbstractState& end : round.ends()) edges.push_back({from, states.add(end), input, remedied});
      if (!has_ended) return false;
    }
  }
  index_edges(*this);
  return true;
}

std::vector<std::uint8_t> AbstractGraph::distances(const std::function<bool(const Edge&)>& counts) const {
  std::vector<std::uint8_t> found(states.size(), kNever);
  for (const std::uint32_t state : goals) found[state] = 0;
  for (const Edge& edge : winning_edges())
    found[edge.from] = std::min(found[edge.from], DistanceSpreader::plus(0, counts(edge)));
  DistanceSpreader(*this, counts).spread(found);
  return found;
}

DistanceSpreader::DistanceSpreader(const AbstractGraph& graph,
                                   const std::function<bool(const AbstractGraph::Edge&)>& counts)
    : starts_{0} {
  for (std::uint32_t state = 0; state < graph.states.size(); ++state) {
    for (const AbstractGraph::Edge& edge : graph.edges_to(state)) {
      const std::uint32_t source = 2 * edge.from + (counts(edge) ? 1 : 0);
      if (edge.from != state && (sources_.size() == starts_.back() || sources_.back() != source))
        sources_.push_back(source);
    }
    starts_.push_back(static_cast<std::uint32_t>(sources_.size()));
  }
}

void DistanceSpreader::spread(std::span<std::uint8_t> distances) {
  for (std::uint32_t state = 0; state < distances.size(); ++state) {
    if (distances[state] != AbstractGraph::kNever) waiting_[distances[state]].push_back(state);
  }
  for (std::uint8_t distance = 0; distance < AbstractGraph::kNever; ++distance) {
    for (std::vector<std::uint32_t>& waiting = waiting_[distance]; !waiting.empty();) {
      const std::uint32_t state = waiting.back();
      waiting.pop_back();
      if (distances[state] != distance) continue;
      for (std::uint32_t i = starts_[state]; i < starts_[state + 1]; ++i) {
        const std::uint8_t through = plus(distance, sources_[i] % 2 != 0);
        if (through < distances[sources_[i] / 2])
          waiting_[distances[sources_[i] / 2] = through].push_back(sources_[i] / 2);
      }
    }
  }
}

}  // namespace gridwright::slots
