#include "engine/analysis/shortest_ways.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <stdexcept>

#include "engine/language/program.hpp"
#include "engine/play/players.hpp"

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

ShortestWays::ShortestWays(const State& start, StateGraph& graph, const Budget& budget)
    : width_(graph.distinct_actions().size()),
      // Its edges, and two numbers for sharing out the visits.
      extra_bytes_(width_ * sizeof(std::uint32_t) + 2 * sizeof(double)),
      first_win_(graph.first_win()),
      visited_(narrow(start), budget.with_memory(budget.max_bytes() - std::min(budget.max_bytes(), graph.bytes())),
               extra_bytes_),
      trial_(visited_.space().start) {
  for (const Action action : actions()) columns_.at(static_cast<std::size_t>(action)) = graph.column_of(action);
  if (!graph.holds_shortest()) {
    limit_ = graph.limit();
    has_strayed_ = limit_ == Limit::none;
    return;
  }
  copy_states(graph, budget);
  if (limit_ == Limit::none && !has_strayed_) count_ways();
}

std::unique_ptr<ShortestWays> ShortestWays::within(const State& start, int minimum, const Budget& budget) {
  // What cannot affect a win changes no count of solutions, unless it keeps `again` or a loop going.
  for (const Detail detail : {Detail::needed, Detail::all}) {
    StateGraph graph(start, budget, minimum, detail);
    if (graph.is_in_doubt() || (graph.minimum() > 0 && graph.minimum() != minimum)) continue;
    if (auto ways = std::make_unique<ShortestWays>(start, graph, budget); !ways->has_strayed()) return ways;
  }
  report_disagreement();
}

void ShortestWays::copy_states(StateGraph& graph, const Budget& budget) {
  const auto status_at = [](std::uint32_t next) { return next == kWin ? GameStatus::won : GameStatus::playing; };
  const std::vector<bool> is_on_way = graph.edges().on_shortest_ways(minimum());
  std::deque<std::uint32_t> waiting{0};  // As the graph numbers them.
  std::vector<std::uint32_t> successors;
  std::uint32_t state = 0;
  for (int depth = 0; depth < minimum(); ++depth) {
    depth_starts_.push_back(state);
    const std::uint32_t deeper = graph.edges().first_at(depth + 1);
    const auto leads_on = [&](std::uint32_t next) {
      return next == kWin || (next >= deeper && next < is_on_way.size() && is_on_way[next]);
    };
    for (const std::uint32_t end = visited_.size(); state < end; ++state, waiting.pop_front()) {
      graph.find_successors(waiting.front(), depth, successors);
      visited_.load(trial_, state, depth);
      for (std::size_t column = 0; column < width_; ++column) {
        const std::uint32_t next = successors[column];
        edges_.push_back(next == kWin ? kWin : kOff);
        if (!leads_on(next)) continue;
        const Action action = graph.distinct_actions()[column];
        has_strayed_ = trial_.step(action) != status_at(next) || trial_.was_taken_back();
        if (has_strayed_) return;
        if (next == kWin) continue;
        const std::uint32_t known = visited_.size();
        edges_.back() = visited_.keep(trial_, state, action).value_or(kOff);
        if (visited_.size() > known) waiting.push_back(next);
      }
      limit_ = either(visited_.limit(), budget.spent());
      if (limit_ != Limit::none) return;
    }
  }
  depth_starts_.push_back(state);
}

void ShortestWays::count_ways() {
  std::vector<std::int64_t> ways(visited_.size());  // By state: to win on time from there.
  for (std::uint32_t state = visited_.size(); state-- > 0;) {
    for (const Action action : actions()) {
      const std::uint32_t next = after(state, action);
      if (next == kOff) continue;
      const std::int64_t more = next == kWin ? 1 : ways[next];
      saturated_ = saturated_ || more > kMostWays - ways[state];
      ways[state] += std::min(more, kMostWays - ways[state]);
    }
  }
  count_ = ways[0];
}

int ShortestWays::forced_steps(std::span<const Action> solution) const {
  int forced = 0;
  std::uint32_t state = 0;
  for (const Action taken : solution) {
    const std::uint32_t next = after(state, taken);
    if (next == kOff) report_disagreement();
    const auto is_no_choice = [&](Action action) {
      return after(state, action) == kOff || after(state, action) == next;
    };
    forced += std::ranges::all_of(actions(), is_no_choice) ? 1 : 0;
    state = next;
  }
  return forced;
}

/// The counts again, unsaturated, each as a share of the largest at its depth.
std::vector<double> ShortestWays::relative_ways() const {
  std::vector<double> ways(visited_.size());
  for (int depth = minimum() - 1; depth >= 0; --depth) {
    const std::uint32_t first = first_at(depth);
    const std::span layer = std::span(ways).subspan(first, first_at(depth + 1) - first);
    for (std::uint32_t state = first; state < first + layer.size(); ++state) {
      for (const Action action : actions()) {
        const std::uint32_t next = after(state, action);
        if (next != kOff) ways[state] += next == kWin ? 1 : above_zero(ways[next]);
      }
    }
    const double largest = *std::ranges::max_element(layer);
    for (double& each : layer) each /= largest;
  }
  return ways;
}

std::optional<std::vector<double>> ShortestWays::visits(const Budget& budget) {
  const State& start = visited_.space().start;
  const std::vector<double> ways = relative_ways();
  std::vector<double> shares(ways.size());  // Of the solutions that pass through each state.
  std::vector<double> visits(start.world().size().area());
  shares[0] = 1;
  const auto& program = start.setup().program;
  const bool is_game = program && program->settings().as_puzzlescript;
  for (const Entity player : players_of(start)) visits[start.world().size().number(start.world().cell_of(player))] += 1;
  int depth = 0;
  for (std::uint32_t state = 0; state < ways.size(); ++state) {
    if (state == first_at(depth + 1)) ++depth;
    if (budget.spent() != Limit::none) return std::nullopt;
    const auto weight_of = [&](std::uint32_t next) { return next == kWin ? 1 : above_zero(ways[next]); };
    double total = 0;
    for (const Action action : actions()) total += after(state, action) == kOff ? 0 : weight_of(after(state, action));
    visited_.load(trial_, state, depth);
    const std::vector<Entity> players = players_of(trial_.state());
    const std::set<unsigned> cells = is_game ? cells_of(trial_.state().world(), players) : std::set<unsigned>();
    for (const Action action : actions()) {
      const std::uint32_t next = after(state, action);
      if (next == kOff) continue;
      const double share = above_zero(shares[state] * (weight_of(next) / total));
      if (next != kWin) shares[next] += share;
      is_game ? add_game_visits(trial_, players, cells, action, share, visits)
              : add_visits(trial_, players, action, share, visits);
    }
  }
  return visits;
}

BestScore ShortestWays::best_score(const State& start, const Budget& budget) const {
  // The states again, now with their loot, but only along shortest solutions. Scores add up, so each keeps its best.
  struct Scored {
    std::int64_t score;
    std::uint32_t without_loot;
    int depth;
  };
  VisitedStates visited(narrow(start, Scoring::kept), budget, sizeof(Scored));
  Trial trial(visited.space().start);
  std::deque<Scored> states{{start.score(), 0, 0}};
  BestScore best{Limit::none, score_after(start, first_win_), first_win_};
  for (std::uint32_t number = 0; number < visited.size() && best.limit == Limit::none; ++number) {
    const Scored from = states[number];
    visited.load(trial, number, from.depth, from.score);
    for (const Action action : actions()) {
      if (after(from.without_loot, action) == kOff) continue;
      const bool wins = trial.step(action) == GameStatus::won;
      const std::int64_t score = trial.state().score();
      if (wins && score > best.score) {
        best = {Limit::none, score, visited.actions_to(number)};
        best.actions.push_back(action);
      }
      const std::optional<std::uint32_t> next = wins ? std::nullopt : visited.keep(trial, number, action);
      if (!next) continue;
      if (*next == states.size()) states.push_back({score, after(from.without_loot, action), from.depth + 1});
      if (score <= states[*next].score) continue;
      states[*next].score = score;
      visited.set_parent(*next, number, action);
    }
    best.limit = either(visited.limit(), budget.spent());
  }
  return best;
}

void report_disagreement() {
  throw std::logic_error("two searches disagree: a component or system has broken one of its promises");
}

std::int64_t score_after(State state, std::span<const Action> actions) {
  for (const Action action : actions) step(state, action);
  return state.score();
}

}  // namespace gridwright
