#include "app/editor/solving/known_wins.hpp"

#include "app/editor/solving/proof.hpp"
#include "engine/language/program.hpp"
#include "engine/play/reducer.hpp"
#include "engine/publish/known_win.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright::editor {
namespace {

/// Up to the win, and without the turns that count for nothing. Empty if there is no win.
std::vector<Action> counted_moves(State state, std::span<const Action> actions) {
  std::vector<Action> moves;
  for (const Action action : actions) {
    if (state.status() != GameStatus::playing) break;
    if (!state.actions().contains(action) || !state.actions()[action].is_offered) return {};
    const StepOutcome outcome = step(state, action);
    if (!outcome.failed() || (outcome.is_cancelled && cancelling_draws(state))) moves.push_back(action);
  }
  return state.status() == GameStatus::won ? moves : std::vector<Action>();
}

}  // namespace

std::vector<Action> shortest_win(const State& start, std::span<const std::vector<Action>> tries) {
  std::vector<Action> best;
  for (const std::vector<Action>& actions : tries) {
    std::vector<Action> win = counted_moves(start, actions);
    if (best.empty() || (!win.empty() && win.size() < best.size())) best = std::move(win);
  }
  return best;
}

std::vector<Action> win_in(const Timeline& timeline) {
  if (timeline.state().status() != GameStatus::won || timeline.is_what_if() || timeline.cursor().is_mid_turn())
    return {};
  const State& start = timeline.recording().start();
  const language::Program* program = start.setup().program.get();
  // With chance or checkpoints these keys are turns of the game, and what is left without them may not win.
  std::vector<Action> kept;
  for (const Action action : timeline.recording().actions_to(timeline.cursor())) {
    if (program != nullptr && action == program->restart_key) {
      kept.clear();
    } else if (program == nullptr || action != program->undo_key) {
      kept.push_back(action);
    } else if (!kept.empty()) {
      kept.pop_back();
    }
  }
  return counted_moves(start, kept);
}

Proof provisional_proof(const State& start, std::vector<Action> win) {
  Proof proof{{.limit = Limit::win, .actions = {}}, trail_of(start, win), start.actions(), true};
  proof.solution.best_found = std::move(win);
  if (std::optional<NoMinimum> none = why_no_minimum(start)) {
    proof.solution.limit = none->limit;
    proof.solution.reason = std::move(none->reason);
  }
  return proof;
}

SolveOptions with_known_win(SolveOptions options, const Findings& findings) {
  if (const Solution* known = findings.known()) options.known_win = known->best_win();
  return options;
}

void store_win(Level& level, const std::vector<Action>& win, const Solution& known) {
  // A solution gives way to one that is no shorter only if it has stopped winning, and its minimum is then stale too.
  const bool is_stale = level.solution && level.solution != win && level.solution->size() <= win.size();
  if (known.verdict == Verdict::solved) {
    level.minimum = known.minimum();
  } else if (is_stale || level.minimum < known.lower_bound || level.minimum > std::ssize(known.best_found)) {
    level.minimum.reset();
  }
  level.solution = win;
}

bool is_stored(const Level& level, const Solution& known) {
  const std::vector<Action>& win = known.best_win();
  return level.solution == win && level.stars == suggest_stars(std::ssize(win)) &&
         (known.verdict != Verdict::solved || level.minimum == known.minimum());
}

StarThresholds stars_for_win(const Level& level, const std::vector<Action>& win, const Solution& known) {
  const bool were_suggested = level.solution && level.stars == suggest_stars(std::ssize(*level.solution));
  if (level.stars && !were_suggested && earns_three_stars(std::ssize(win), *level.stars)) return *level.stars;
  const StarThresholds for_best = suggest_stars(std::ssize(known.best_win()));
  return earns_three_stars(std::ssize(win), for_best) ? for_best : suggest_stars(std::ssize(win));
}

}  // namespace gridwright::editor
