#include "tests/support/brute_force.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "engine/analysis/layout.hpp"
#include "engine/rules/collecting.hpp"
#include "engine/rules/intent.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/search_space.hpp"
#include "tests/support/boards.hpp"

namespace gridwright::testing {
namespace {

using Key = std::pair<std::string, std::int64_t>;

std::int64_t horizon_of(const State& start) { return narrow(start).turn_horizon; }
std::int64_t last_turn_of(const State& start) {
  return std::max<std::int64_t>(horizon_of(start), start.setup().turn_limit.value_or(0));
}
Key key_of(const State& state, std::int64_t last_turn) {
  return {entity_bytes(state.world()), std::min<std::int64_t>(state.turn(), last_turn)};
}

struct Move {
  State state;
  Journal journal{};

  Move(State from, Action action) : state(std::move(from)) {
    state.world().attach(&journal);
    step(state, action);
    state.world().attach(nullptr);
  }

  std::vector<Cell> cells_entered_by(Entity entity) const {
    std::vector<Cell> cells;
    for (const Change& change : journal.changes()) {
      if (change.entity == entity && change.schema == &schema_of<Position>() && change.has_after())
        cells.push_back(from_row<Position>(journal.after(change)));
    }
    return cells;
  }
};

struct Node {
  State state;
  std::size_t depth = 0;
  bool winnable = false;
  std::vector<std::size_t> parents{};
};

void mark_winnable(std::deque<Node>& nodes, std::size_t index) {
  if (std::exchange(nodes[index].winnable, true)) return;
  for (const std::size_t parent : nodes[index].parents) mark_winnable(nodes, parent);
}

BruteCensus tally(const std::deque<Node>& nodes) {
  const State& start = nodes[0].state;
  const Size size = start.world().size();
  const std::int64_t horizon = horizon_of(start);
  BruteCensus census;
  census.winnable = nodes[0].winnable;
  census.states_by_cell = census.dead_ends_by_cell = std::vector<std::uint64_t>(size.area());
  std::set<Key> counted;
  for (const Node& node : nodes) {
    if (!counted.insert(key_of(node.state, horizon)).second) continue;
    census.states_by_depth.resize(node.depth + 1);
    ++census.states_by_depth.back();
    if (!node.state.agent()) continue;
    const unsigned cell = size.number(node.state.world().cell_of(node.state.agent()));
    ++census.states_by_cell[cell];
    census.dead_ends_by_cell[cell] += node.winnable ? 0 : 1;
    std::vector<Lack> lacks;
    start.setup().objective.lacks(node.state, lacks);
    census.fewest_lacks = std::min(census.fewest_lacks, lacks.size());
  }
  return census;
}

/// All the plays of one length that end in one state with one score.
struct Bundle {
  State state;
  std::int64_t count = 0;
  std::vector<double> visits;  ///< Summed over them.

  void absorb(const Bundle& from, const Move& move) {
    count += from.count;
    for (std::size_t i = 0; i < visits.size(); ++i) visits[i] += from.visits[i];
    for (const Cell cell : move.cells_entered_by(from.state.agent()))
      visits[state.world().size().number(cell)] += static_cast<double>(from.count);
  }
};

bool touches(const State& start, Entity piece, const Move& move) {
  const World& world = start.world();
  const bool is_floor = !world.has<Blocking>(piece) && !world.has<Pushable>(piece) && !world.has<Collectible>(piece);
  return std::ranges::any_of(move.journal.changes(), [&](const Change& change) {
    const bool treads = world.has<Agent>(change.entity) || world.has<Pushable>(change.entity) ||
                        move.state.world().has<Pushable>(change.entity);
    return change.entity == piece ||
           (is_floor && treads && std::ranges::count(move.cells_entered_by(change.entity), world.cell_of(piece)) > 0);
  });
}

}  // namespace

std::optional<BruteCensus> brute_census(const State& start, std::size_t max_states) {
  const std::int64_t last_turn = last_turn_of(start);
  std::deque<Node> nodes{{start}};
  std::map<Key, std::size_t> numbers{{key_of(start, last_turn), 0}};
  std::vector<std::size_t> winners;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes.size() > max_states) return std::nullopt;
    for (const Action action : kActions) {
      State next = nodes[i].state;
      step(next, action);
      if (next.status() == GameStatus::won) winners.push_back(i);
      if (next.status() != GameStatus::playing) continue;
      const auto [entry, is_new] = numbers.try_emplace(key_of(next, last_turn), nodes.size());
      if (is_new) nodes.push_back({std::move(next), nodes[i].depth + 1});
      nodes[entry->second].parents.push_back(i);
    }
  }
  for (const std::size_t winner : winners) mark_winnable(nodes, winner);
  return tally(nodes);
}

bool keeps_every_entity_apart(const State& start) {
  const SearchSpace space = narrow(start);
  return space.interchangeable.empty() && space.start.world().live_count() == start.world().live_count() &&
         start.setup().blueprints.empty();
}

BruteShortest brute_shortest(const State& start) {
  const Size size = start.world().size();
  const std::vector<double> none(size.area());
  std::map<Key, Bundle> layer{{{}, {start, 1, none}}};
  layer.begin()->second.visits[size.number(start.world().cell_of(start.agent()))] = 1;
  Bundle wins{start, 0, none};
  BruteShortest result{0, 0, -kLargestScore, {}};
  for (; wins.count == 0 && !layer.empty(); ++result.minimum) {
    std::map<Key, Bundle> next;
    for (const auto& [key, bundle] : layer) {
      for (const Action action : kActions) {
        const Move move(bundle.state, action);
        if (move.state.status() == GameStatus::won) {
          wins.absorb(bundle, move);
          result.best_score = std::max(result.best_score, move.state.score());
        } else if (move.state.status() == GameStatus::playing && move.state.turn() > bundle.state.turn()) {
          const Key reached{entity_bytes(move.state.world()), move.state.score()};
          next.try_emplace(reached, Bundle{move.state, 0, none}).first->second.absorb(bundle, move);
        }
      }
    }
    layer = std::move(next);
  }
  result.count = wins.count;
  for (const double visits : wins.visits) result.visits.push_back(visits / static_cast<double>(wins.count));
  return result;
}

NaiveResult brute_cheat(const Level& level, Spot spot, std::size_t max_states) {
  const State start = play(level);
  const World& world = start.world();
  const Entity piece = world.entities_with(component_id<MustUse>).at(0);
  if (!world.has<Blocking>(piece) && !world.has<Pushable>(piece) && !world.has<Collectible>(piece) &&
      world.any_at<Agent, Pushable>(spot.cell))
    return {Verdict::unsolvable};
  // The same actions are played on the level with a blank in place of the piece.
  Level blanked = level;
  if (piece.is_scenery()) replace(blanked, spot, {.id = level.board.at(spot.cell)[spot.index].id});

  // Whole states cannot be compared if the blank changes another's link.
  if (entity_bytes(world) != entity_bytes(play(blanked).world())) return {};

  const std::int64_t last_turn = last_turn_of(start);
  std::set<Key> seen;
  for (std::deque<std::pair<State, State>> open{{start, play(blanked)}}; !open.empty(); open.pop_front()) {
    if (seen.size() > max_states) return {};
    for (const Action action : kActions) {
      const Move move(open.front().first, action);
      const Move other(open.front().second, action);
      const Key key = key_of(move.state, last_turn);
      if (touches(start, piece, move) || key != key_of(other.state, last_turn) ||
          move.state.status() != other.state.status() || move.journal.size() != other.journal.size())
        continue;
      if (move.state.status() == GameStatus::won) return {Verdict::solved, move.state.turn() - start.turn()};
      if (move.state.status() == GameStatus::playing && seen.insert(key).second)
        open.emplace_back(move.state, other.state);
    }
  }
  return {Verdict::unsolvable};
}

}  // namespace gridwright::testing
