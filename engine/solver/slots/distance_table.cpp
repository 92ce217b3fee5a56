#include <map>
#include <set>

#include "engine/solver/bound.hpp"
#include "engine/solver/slots/piece_finder.hpp"
#include "engine/solver/slots/slot_table.hpp"

namespace gridwright::slots {
namespace {

using Edge = AbstractGraph::Edge;

/// With more, their sum says no more than the largest.
constexpr std::size_t kMostMovedAtOnce = 3;
constexpr int kLeastSpread = 4;

class DistanceTable final : public SlotTable {
 public:
  DistanceTable(AbstractGraph graph, const language::SlotRules& rules)
      : tracked_(*graph.abstraction.model, rules, graph.abstraction.tracked),
        followed_(*graph.abstraction.model, rules, graph.abstraction.followed),
        actions_(graph.distances([](const Edge& edge) { return !edge.is_tick(); })) {
    count_moves(graph);
    states_ = std::move(graph.states);
  }

  int of(const language::SlotBoard& board) const override {
    const std::optional<AbstractState> tracked = tracked_.all(board);
    if (!tracked) return 0;
    std::uint8_t most = 0;
    int moves = 0;
    const auto look_up = [&](const AbstractState& state) {
      const std::optional<std::uint32_t> number = states_.find(state);
      if (number) most = std::max(most, actions_[*number]);
      if (number && !moves_.empty()) moves += moves_[*number];
    };
    look_up(*tracked);
    followed_.each(board, [&](Piece piece) {
      if (AbstractState state = *tracked; state.add(piece)) look_up(state);
    });
    return most == AbstractGraph::kNever ? Bound::kDead : std::max<int>(most, (moves + at_once_ - 1) / at_once_);
  }
  /// Whether it tells some states from others by more than it costs to ask.
  bool is_telling() const {
    return !moves_.empty() || std::ranges::max(actions_) >= std::min(std::ranges::min(actions_) + kLeastSpread, 255);
  }
  std::uint64_t bytes() const override { return states_.bytes() + actions_.size() + moves_.size(); }

 private:
  static Piece followed_in(const AbstractGraph& graph, std::uint32_t state) {
    for (const Piece piece : state != AbstractGraph::kWon ? graph.states[state].pieces() : std::span<const Piece>()) {
      if (graph.abstraction.is_among(graph.abstraction.followed, piece)) return piece;
    }
    return {};
  }

  /// The moves of all pieces add up if no variant puts one down, so that two never become one, and no tick moves one.
  void count_moves(const AbstractGraph& graph) {
    const Abstraction& abstraction = graph.abstraction;
    for (const RuleModel::Bracket& bracket : abstraction.model->brackets) {
      for (const RuleModel::Write& write : bracket.writes) {
        if (write.code && has_bit(abstraction.followed[write.before.layer], *write.code)) return;
      }
    }
    const auto moves = [&](const Edge& edge) { return followed_in(graph, edge.from) != followed_in(graph, edge.to); };
    AbstractStates others;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::set<std::uint32_t>> moved;
    std::size_t at_once = 0;
    for (const Edge& edge : graph.edges) {
      if (!moves(edge)) continue;
      const std::uint32_t slot = followed_in(graph, edge.from).slot();
      AbstractState rest = graph.states[edge.from];
      rest.forget(slot);
      std::set<std::uint32_t>& slots = moved[{others.add(rest), edge.input}];
      slots.insert(slot);
      at_once = std::max(at_once, slots.size());
      if (edge.is_tick() || at_once > kMostMovedAtOnce) return;
    }
    if (at_once == 0) return;
    at_once_ = static_cast<int>(at_once);
    moves_ = graph.distances(moves);
  }

  PieceFinder tracked_;
  PieceFinder followed_;
  AbstractStates states_;
  std::vector<std::uint8_t> actions_;
  std::vector<std::uint8_t> moves_;  ///< Of the followed piece. Empty unless they add up.
  int at_once_ = 1;                  ///< The most pieces that one action moves.
};

}  // namespace

std::unique_ptr<SlotTable> make_distance_table(AbstractGraph graph, const language::SlotRules& rules) {
  auto table = std::make_unique<DistanceTable>(std::move(graph), rules);
  if (!table->is_telling()) return nullptr;
  return table;
}

}  // namespace gridwright::slots
