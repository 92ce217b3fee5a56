#include "engine/solver/replayed_win.hpp"

#include "engine/play/reducer.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {

std::optional<ReplayedWin> replay_to_win(State state, std::span<const Action> actions,
                                         std::optional<GracePeriod> grace) {
  state.past = nullptr;
  Turn turn;
  ReplayedWin win;
  for (; win.played < actions.size() && state.status() == GameStatus::playing; ++win.played) {
    if (grace && grace->is_over()) return std::nullopt;
    const Action action = actions[win.played];
    if (!state.actions().contains(action) || !state.actions()[action].is_offered) return ReplayedWin{};
    const StepOutcome outcome = turn.step(state, action);
    if (!outcome.failed() || (outcome.is_cancelled && cancelling_draws(state))) win.counted.push_back(action);
  }
  if (state.status() != GameStatus::won) return ReplayedWin{};
  return win;
}

}  // namespace gridwright
