#include "engine/playtest/winnability.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "engine/play/offered_actions.hpp"
#include "engine/play/state_bytes.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright::playtest {
namespace {

/// No state is further than this from one that is kept whole.
constexpr std::uint32_t kRootInterval = 512;

Action opposite_of(Action direction) { return static_cast<Action>(static_cast<unsigned>(direction) ^ 1U); }

/// Asks about a few of `count` places, so as to close in on the first at which `holds`. It starts with the last, which
/// settles most lines at once.
template <class Test>
void bisect(std::size_t count, Test holds) {
  if (count == 0 || !holds(count - 1)) return;
  for (std::size_t low = 0, high = count - 1; low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    if (holds(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
}

}  // namespace

Winnability::Node Winnability::find_or_add(const State& state, std::uint32_t depth) {
  const Digest digest = digest_of(future_bytes(state) + "/" + std::to_string(state.setup().seed));
  const auto [found, is_new] = index_.try_emplace(digest, static_cast<Node>(nodes_.size()));
  if (!is_new) return found->second;
  Entry& entry = nodes_.emplace_back();
  entry.depth = depth;
  if (depth == 0) roots_.emplace(found->second, state);
  if (state.status() != GameStatus::playing)
    entry.fate = state.status() == GameStatus::won ? Fate::winnable : Fate::unwinnable;
  return found->second;
}

Winnability::Node Winnability::add(const State& state) { return find_or_add(state, 0); }

Winnability::Node Winnability::add(Node from, Action action, const State& after) {
  const std::vector<Edge>& next = nodes_[from].next;
  if (const auto known = std::ranges::find(next, action, &Edge::action); known != next.end()) return known->node;
  const Node to = find_or_add(after, (nodes_[from].depth + 1) % kRootInterval);
  nodes_[from].next.push_back({action, to});
  nodes_[to].previous.push_back({action, from});
  if (fate(to) == Fate::winnable) mark_winnable(from, {action, to});
  if (fate(from) == Fate::unwinnable) mark_unwinnable(to);
  return to;
}

void Winnability::add_win(Node from, std::span<const Action> actions) {
  State state = state_of(from);
  for (const Action action : actions) {
    if (state.status() != GameStatus::playing || !is_on_offer(state, action)) return;
    if (!step(state, action).failed()) from = add(from, action, state);
  }
}

void Winnability::mark_winnable(Node node, Edge to_win) {
  for (std::vector<std::pair<Node, Edge>> open{{node, to_win}}; !open.empty();) {
    const auto [at, onward] = open.back();
    open.pop_back();
    if (fate(at) != Fate::unknown) continue;
    nodes_[at].fate = Fate::winnable;
    nodes_[at].to_win = onward;
    for (const Edge edge : nodes_[at].previous) open.emplace_back(edge.node, Edge{edge.action, at});
  }
}

void Winnability::mark_unwinnable(Node node) {
  for (std::vector<Node> open{node}; !open.empty();) {
    const Node at = open.back();
    open.pop_back();
    if (fate(at) != Fate::unknown) continue;
    nodes_[at].fate = Fate::unwinnable;
    for (const Edge edge : nodes_[at].next) open.push_back(edge.node);
  }
}

State Winnability::state_of(Node node) const {
  std::vector<Action> actions;
  for (; nodes_[node].depth > 0; node = nodes_[node].previous.front().node)
    actions.push_back(nodes_[node].previous.front().action);
  std::ranges::reverse(actions);
  State state = roots_.at(node);
  for (const Action action : actions) step(state, action);
  return state;
}

/// Walks back to a winnable state, and wins from there. That is right wherever the player has only strolled about.
std::vector<Action> Winnability::guess_win(Node node) const {
  std::vector<Action> actions;
  while (fate(node) != Fate::winnable) {
    if (nodes_[node].depth == 0) return {};
    const Edge back = nodes_[node].previous.front();
    if (is_direction(back.action)) actions.push_back(opposite_of(back.action));
    node = back.node;
  }
  for (std::optional<Edge> edge = nodes_[node].to_win; edge; edge = nodes_[edge->node].to_win)
    actions.push_back(edge->action);
  return actions;
}

Solution Winnability::search(Node node, std::uint64_t max_states, bool any_win) {
  const State state = state_of(node);
  const SolveOptions limits{.max_states = max_states,
                            .max_memory_bytes = options_.max_memory_bytes,
                            .monitor = options_.monitor,
                            .known_win = guess_win(node),
                            .any_win = any_win};
  Solution solution = solve(state, limits);
  searched_ += solution.states;
  work_ += solution.states + nodes_[node].depth + limits.known_win.size() + state.world().size().area();
  if (solution.is_solvable()) add_win(node, solution.best_win());
  if (solution.verdict == Verdict::unsolvable) mark_unwinnable(node);
  return solution;
}

Solution Winnability::solve_fully(Node node) { return search(node, options_.max_states, false); }

Fate Winnability::probe(Node node, std::uint64_t max_states) {
  const bool is_cancelled = options_.monitor != nullptr && options_.monitor->cancel;
  if (fate(node) == Fate::unknown && nodes_[node].tried_states < max_states && work_ < options_.max_total_states &&
      !is_cancelled) {
    nodes_[node].tried_states = max_states;
    search(node, std::min(max_states, options_.max_total_states - work_), true);
  }
  return fate(node);
}

void Winnability::settle(std::span<const Node> line, std::uint64_t max_states) {
  const auto undecided = [&] {
    while (!line.empty() && fate(line.front()) == Fate::winnable) line = line.subspan(1);
    while (!line.empty() && fate(line.back()) == Fate::unwinnable) line = line.first(line.size() - 1);
    return line.size();
  };
  // A search that meets its limit can leave a gap between the two fates, so each end is looked for by itself.
  bisect(undecided(), [&](std::size_t i) { return probe(line[i], max_states) == Fate::unwinnable; });
  bisect(undecided(), [&](std::size_t i) { return probe(line[i], max_states) != Fate::winnable; });
}

}  // namespace gridwright::playtest
