#include "engine/analysis/shortest_ways.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "engine/debug/players.hpp"
#include "engine/language/program.hpp"

namespace gridwright {
namespace {

/// Keeps a rare way from being rounded to none at all.
double above_zero(double number) { return std::max(number, std::numeric_limits<double>::min()); }

/// Every cell that a player enters counts, so one that it slides over does too. `players` are those before the action.
void add_visits(Trial& trial, std::vector<Entity> players, Action action, double share, std::vector<double>& visits) {
  trial.step(action);
  const World& world = trial.state().world();
  const auto moves = [](const Change& change) { return change.schema == &schema_of<Position>() && change.has_after(); };
  const std::span<const Change> changes = trial.journal().changes();
  for (const Entity player : players_of(trial.state())) {
    if (std::ranges::count(players, player) > 0) continue;
    players.push_back(player);
    // It has taken over where it stood.
    if (std::ranges::none_of(changes, [&](const Change& change) { return change.entity == player && moves(change); }))
      visits[world.size().number(world.cell_of(player))] += share;
  }
  for (const Change& change : changes) {
    if (moves(change) && std::ranges::count(players, change.entity) > 0)
      visits[world.size().number(from_row<Position>(trial.journal().after(change)))] += share;
  }
}

std::set<unsigned> cells_of(const World& world, const std::vector<Entity>& entities) {
  std::set<unsigned> cells;
  for (const Entity entity : entities) cells.insert(world.size().number(world.cell_of(entity)));
  return cells;
}

/// PuzzleScript's rules move and turn a player by making another, so only cells count. `before` had players.
void add_game_visits(Trial& trial, const std::vector<Entity>& players, const std::set<unsigned>& before, Action action,
                     double share, std::vector<double>& visits) {
  trial.step(action);
  const World& world = trial.state().world();
  const std::vector<Entity> after = players_of(trial.state());
  std::set<unsigned> cells = cells_of(world, after);
  for (const Change& change : trial.journal().changes()) {
    if (change.schema == &schema_of<Position>() && change.has_after() &&
        std::ranges::count(players, change.entity) + std::ranges::count(after, change.entity) > 0)
      cells.insert(world.size().number(from_row<Position>(trial.journal().after(change))));
  }
  for (const unsigned cell : cells) visits[cell] += before.contains(cell) ? 0 : share;
}

}  // namespace

ShortestWays::ShortestWays(StateGraph& graph, const Budget& budget)
    : graph_(&graph), ways_(graph.first_at(graph.minimum())) {
  for (int depth = graph.minimum() - 1; depth >= 0 && limit_ == Limit::none; --depth) {
    for (std::uint32_t state = graph.first_at(depth); state < graph.first_at(depth + 1); ++state) {
      for (const Action action : graph_->actions()) {
        const std::int64_t more = ways_after(state, depth, action);
        saturated_ = saturated_ || more > kMostWays - ways_[state];
        ways_[state] += std::min(more, kMostWays - ways_[state]);
      }
    }
    limit_ = budget.spent();
  }
}

std::int64_t ShortestWays::ways_after(std::uint32_t state, int depth, Action action) const {
  const std::uint32_t next = graph_->after(state, action);
  if (next == StateGraph::kWin) return 1;
  return next >= graph_->first_at(depth + 1) && next < ways_.size() ? ways_[next] : 0;
}

/// The counts again, unsaturated, each as a share of the largest at its depth.
std::vector<double> ShortestWays::relative_ways(const Budget& budget) const {
  std::vector<double> ways(ways_.size());
  for (int depth = graph_->minimum() - 1; depth >= 0 && budget.spent() == Limit::none; --depth) {
    const std::uint32_t first = graph_->first_at(depth);
    const std::span layer = std::span(ways).subspan(first, graph_->first_at(depth + 1) - first);
    for (std::uint32_t state = first; state < first + layer.size(); ++state) {
      for (const Action action : graph_->actions()) {
        if (ways_[state] == 0 || !takes(state, depth, action)) continue;
        const std::uint32_t next = graph_->after(state, action);
        ways[state] += next == StateGraph::kWin ? 1 : above_zero(ways[next]);
      }
    }
    const double largest = *std::ranges::max_element(layer);
    for (double& each : layer) each /= largest;
  }
  return ways;
}

std::optional<std::vector<double>> ShortestWays::visits(const Budget& budget) const {
  const std::vector<double> ways = relative_ways(budget);
  std::vector<double> shares(ways_.size());  // Of the solutions that pass through each state.
  std::vector<double> visits(graph_->start().world().size().area());
  shares[0] = 1;
  const auto& program = graph_->start().setup().program;
  const bool is_game = program && program->settings().as_puzzlescript;
  const World& first = graph_->start().world();
  for (const Entity player : players_of(graph_->start())) visits[first.size().number(first.cell_of(player))] += 1;
  int depth = 0;
  for (std::uint32_t state = 0; state < ways_.size(); ++state) {
    if (state == graph_->first_at(depth + 1)) ++depth;
    if (ways_[state] == 0) continue;
    if (budget.spent() != Limit::none) return std::nullopt;
    const auto weight_of = [&](Action action) {
      if (!takes(state, depth, action)) return 0.0;
      const std::uint32_t next = graph_->after(state, action);
      return next == StateGraph::kWin ? 1 : above_zero(ways[next]);
    };
    double total = 0;
    for (const Action action : graph_->actions()) total += weight_of(action);
    Trial& trial = graph_->load(state, depth);
    const std::vector<Entity> players = players_of(trial.state());
    const std::set<unsigned> cells = is_game ? cells_of(trial.state().world(), players) : std::set<unsigned>();
    for (const Action action : graph_->actions()) {
      if (!takes(state, depth, action)) continue;
      const double share = above_zero(shares[state] * (weight_of(action) / total));
      if (const std::uint32_t next = graph_->after(state, action); next != StateGraph::kWin) shares[next] += share;
      is_game ? add_game_visits(trial, players, cells, action, share, visits)
              : add_visits(trial, players, action, share, visits);
    }
  }
  return visits;
}

BestScore ShortestWays::best_score(const State& start, const Budget& budget) const {
  // The states again, now with their loot, but only along shortest solutions. Scores add up, so each keeps its best.
  struct Scored {
    std::int64_t score;
    std::uint32_t in_graph;
    int depth;
  };
  VisitedStates visited(narrow(start, Scoring::kept), budget, sizeof(Scored));
  Trial trial(visited.space().start);
  std::deque<Scored> states{{start.score(), 0, 0}};
  BestScore best{Limit::none, score_after(start, graph_->first_win()), graph_->first_win()};
  for (std::uint32_t number = 0; number < visited.size() && best.limit == Limit::none; ++number) {
    const Scored from = states[number];
    visited.load(trial, number, from.depth, from.score);
    for (const Action action : graph_->actions()) {
      if (!takes(from.in_graph, from.depth, action)) continue;
      const bool wins = trial.step(action) == GameStatus::won;
      const std::int64_t score = trial.state().score();
      if (wins && score > best.score) {
        best = {Limit::none, score, visited.actions_to(number)};
        best.actions.push_back(action);
      }
      const std::optional<std::uint32_t> next = wins ? std::nullopt : visited.keep(trial, number, action);
      if (!next) continue;
      if (*next == states.size()) states.push_back({score, graph_->after(from.in_graph, action), from.depth + 1});
      if (score <= states[*next].score) continue;
      states[*next].score = score;
      visited.set_parent(*next, number, action);
    }
    best.limit = either(visited.limit(), budget.spent());
  }
  return best;
}

std::int64_t score_after(State state, std::span<const Action> actions) {
  for (const Action action : actions) step(state, action);
  return state.score();
}

}  // namespace gridwright
