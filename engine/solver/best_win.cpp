#include "engine/solver/best_win.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

/// A caller's win is worth more patience than a search's: it is to outlast a timeout of zero, on a busy machine too.
constexpr double kGraceForKnownWin = 1;

/// How many of the actions it takes to win, or 0 if they do not. Nothing if the time runs out first.
std::optional<std::size_t> actions_until_won(State state, std::span<const Action> actions, GracePeriod grace) {
  state.past = nullptr;
  Turn turn;
  std::size_t played = 0;
  for (; played < actions.size() && state.status() == GameStatus::playing; ++played) {
    if (grace.is_over()) return std::nullopt;
    if (!state.actions().contains(actions[played]) || !state.actions()[actions[played]].is_offered) return 0;
    turn.step(state, actions[played]);
  }
  return state.status() == GameStatus::won ? played : 0;
}

}  // namespace

BestWin::BestWin(const State& start, const SolveOptions& options)
    : start_(&start), deadline_(options), monitor_(options.monitor), any_will_do_(options.any_win) {
  if (options.max_actions) too_long_ = std::clamp(*options.max_actions, 0, too_long_ - 1) + 1;
  const std::span known =
      std::span(options.known_win).first(std::min(options.known_win.size(), static_cast<std::size_t>(too_long_ - 1)));
  if (known.empty()) return;
  keep(known.first(actions_until_won(start, known, GracePeriod(deadline_, kGraceForKnownWin)).value_or(0)));
}

bool BestWin::offer(std::span<const Action> win) {
  if (win.empty() || std::ssize(win) >= to_beat()) return true;
  const std::optional<std::size_t> length = actions_until_won(*start_, win, GracePeriod(deadline_));
  if (length == win.size()) keep(win);
  return !length || *length == win.size();
}

void BestWin::keep(std::span<const Action> win) {
  actions_.assign(win.begin(), win.end());
  if (monitor_ != nullptr && exists()) monitor_->shortest_found = to_beat();
}

void BestWin::complete(Solution& solution) {
  if (!exists()) return;
  if (solution.verdict == Verdict::unknown && solution.lower_bound < to_beat()) {
    solution.best_found = std::move(actions_);
    return;
  }
  solution = {.verdict = Verdict::solved,
              .actions = std::move(actions_),
              .states = solution.states,
              .memory_bytes = solution.memory_bytes};
}

}  // namespace gridwright
