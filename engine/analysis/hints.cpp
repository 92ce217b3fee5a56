#include "engine/analysis/hints.hpp"

#include <fmt/core.h>

#include "engine/analysis/budget.hpp"
#include "engine/base/text.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

Hint hint_from(const Solution& solution) {
  if (solution.verdict == Verdict::solved) return {true, solution.actions, Limit::none, solution.minimum()};
  if (solution.verdict == Verdict::unsolvable) return {false};
  Hint hint{std::nullopt, solution.best_found, solution.limit, solution.lower_bound};
  if (!hint.actions.empty()) hint.winnable = true;
  return hint;
}

}  // namespace

std::string Hint::text() const {
  if (!winnable) {
    return fmt::format("Unknown, stopped by {}: no win takes fewer than {}.", limit_phrase(limit),
                       counted(lower_bound, "action"));
  }
  if (!*winnable) return "It can no longer be won.";
  if (actions.empty()) return "It is won.";
  return fmt::format("It can be won in {}{}.", counted(std::ssize(actions), "action"),
                     limit == Limit::none ? "" : ", and perhaps in fewer");
}

Hint hint_for(const State& state, const SolveOptions& options) { return hint_from(solve(state, options)); }

FatalAction find_fatal_action(const State& start, std::span<const Action> actions, const SolveOptions& options,
                              Progress* progress) {
  const Budget budget(options, progress);
  budget.begin("finding the fatal action");
  // What can be won after an action could be won before it. So plays of fewer than `low` actions are winnable, those
  // of `high` or more are not, and the two close in.
  std::size_t low = 0;
  std::size_t high = actions.size() + 1;
  Limit limit = Limit::none;
  const auto decide = [&](std::size_t count) {
    State state = start;
    for (const Action action : actions.first(count)) step(state, action);
    const Hint hint = hint_from(budget.with_time_share(0.5).solve(state));
    if (!hint.winnable) {
      limit = hint.limit;
    } else if (*hint.winnable) {
      low = count + 1;
    } else {
      high = count;
    }
    return hint.winnable.has_value();
  };

  // Most plays can still be won, which one search shows. Later states are also the easier, so after a failure the
  // search goes on above it: a proof there that the game is winnable settles all below.
  std::size_t floor = decide(actions.size()) ? 0 : high;
  while (std::max(low, floor) < high && budget.spent() == Limit::none) {
    const std::size_t middle = (std::max(low, floor) + high) / 2;
    if (!decide(middle)) floor = middle + 1;
  }
  if (low < high) return {FatalAction::Kind::unknown, 0, either(budget.spent(), limit)};
  if (low > actions.size()) return {FatalAction::Kind::none};
  return low == 0 ? FatalAction{FatalAction::Kind::from_start} : FatalAction{FatalAction::Kind::found, low - 1};
}

}  // namespace gridwright
