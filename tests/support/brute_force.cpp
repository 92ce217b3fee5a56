#include "tests/support/brute_force.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "engine/analysis/layout.hpp"
#include "engine/level/design_marks.hpp"
#include "engine/level/to_state.hpp"
#include "engine/pieces/items/collecting.hpp"
#include "engine/rules/bodies.hpp"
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

bool stands_on(const World& world, Entity treader, Entity piece) {
  if (treader == piece || !world.has<Position>(treader) || !world.has<Position>(piece) || world.has<Blocking>(piece) ||
      world.has<Pushable>(piece) || world.has<Collectible>(piece) ||
      !(is_player(world, treader) || world.has<Pushable>(treader)))
    return false;
  bool found = false;
  each_cell_under(world, treader, world.cell_of(treader),
                  [&](Cell cell) { found = found || footprint_of(world, piece).covers(world.cell_of(piece), cell); });
  return found;
}

/// Makes the move's writes again one by one, looking after each.
bool touches(const World& start, const State& before, Entity piece, const Move& move) {
  const std::set<std::string> by_player{"push", "shove",  "twins",       "movement", "stride",
                                        "pay",  "unlock", "collectible", "gather"};
  World world = before.world();
  for (std::size_t i = 0; i < move.journal.size(); ++i) {
    const Change& change = move.journal.changes()[i];
    world.redo(move.journal, i, i + 1);
    if (change.schema == &schema_of<Position>() && change.has_after() && !world.alive(piece) &&
        start.has<Blocking>(piece)) {
      World with_gap = world;
      const Entity gap = with_gap.create();
      with_gap.emplace(gap, Position{start.cell_of(piece)});
      with_gap.emplace(gap, footprint_of(start, piece));
      if (!start.has<Pushable>(piece) && stands_on(with_gap, change.entity, gap)) return true;
    }
    if (change.entity == piece && by_player.contains(change.system.text())) return true;
    if (change.schema == &schema_of<Position>() &&
        stands_on(world, change.entity == piece ? before.agent() : change.entity, piece))
      return true;
  }
  return false;
}

}  // namespace

std::optional<BruteCensus> brute_census(const State& start, std::size_t max_states) {
  const std::int64_t last_turn = last_turn_of(start);
  std::deque<Node> nodes{{start}};
  std::map<Key, std::size_t> numbers{{key_of(start, last_turn), 0}};
  std::vector<std::size_t> winners;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes.size() > max_states) return std::nullopt;
    for (const Action action : start.actions().all()) {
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
      for (const Action action : start.actions().all()) {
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
  for (const Entity other : world.live_entities()) {
    if (stands_on(world, other, piece)) return {Verdict::unsolvable};
  }
  // The same actions are played on the level without the piece. Scenery leaves a blank, so that states compare.
  Level lacking = level;
  if (piece.is_scenery()) replace(lacking, spot, {.id = level.board.at(spot.cell)[spot.index].id});
  if (!piece.is_scenery()) lacking = without(level, spot, standard_catalog());
  if (!to_state(lacking, standard_catalog())) return {};
  // Whole states cannot be compared if the blank changes another's link.
  if (piece.is_scenery() && entity_bytes(world) != entity_bytes(play(lacking).world())) return {};

  struct Pair {
    State with;
    State without;
    bool has_changed = false;
  };
  const std::int64_t last_turn = last_turn_of(start);
  std::set<std::tuple<Key, Key, GameStatus, bool>> seen;
  for (std::deque<Pair> open{{start, play(lacking)}}; !open.empty(); open.pop_front()) {
    if (seen.size() > max_states) return {};
    for (const Action action : start.actions().all()) {
      const Move move(open.front().with, action);
      const Move other(open.front().without, action);
      const Key key = key_of(move.state, last_turn);
      const Key other_key = key_of(other.state, last_turn);
      const bool differs = key != other_key || move.state.status() != other.state.status() ||
                           move.journal.size() != other.journal.size();
      if (move.journal.empty() || touches(world, open.front().with, piece, move) || (piece.is_scenery() && differs))
        continue;
      const bool has_changed =
          open.front().has_changed || std::ranges::count(move.journal.changes(), piece, &Change::entity) > 0;
      if (move.state.status() == GameStatus::won && (!has_changed || other.state.status() == GameStatus::won))
        return {Verdict::solved, move.state.turn() - start.turn()};
      if (move.state.status() == GameStatus::playing &&
          seen.emplace(key, other_key, other.state.status(), has_changed).second)
        open.push_back({move.state, other.state, has_changed});
    }
  }
  return {Verdict::unsolvable};
}

}  // namespace gridwright::testing
