#include "app/editor/solving/known_wins.hpp"

#include "app/editor/solving/proof.hpp"
#include "engine/language/program.hpp"
#include "engine/level/to_state.hpp"
#include "engine/publish/known_win.hpp"
#include "engine/solver/replayed_win.hpp"

namespace gridwright::editor {

std::vector<Action> shortest_win(const State& start, std::span<const std::vector<Action>> tries) {
  std::vector<Action> best;
  for (const std::vector<Action>& actions : tries) {
    std::vector<Action> win = replay_to_win(start, actions)->counted;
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
  return replay_to_win(start, kept)->counted;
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

std::optional<int> minimum_beside(const std::vector<Action>& win, const Level& level, const Solution* known) {
  if (known != nullptr && known->verdict == Verdict::solved) return known->minimum();
  // A solution gives way to one that is no shorter only if it has stopped winning, and its minimum is then stale too.
  const bool is_stale = level.solution && level.solution != win && level.solution->size() <= win.size();
  const bool is_refuted = known != nullptr && (level.minimum < known->lower_bound ||
                                               (known->is_solvable() && level.minimum > std::ssize(known->best_found)));
  return is_stale || is_refuted ? std::nullopt : level.minimum;
}

std::optional<Level> with_play_stored(Level level, const std::vector<Action>& play, const Solution* known) {
  const bool is_beaten = known != nullptr && known->is_solvable() && known->best_win().size() < play.size();
  store_win(level, is_beaten ? known->best_win() : play, minimum_beside(play, level, known));
  level.solution = play;
  if (!level.minimum && !earns_three_stars(std::ssize(play), *level.stars)) return std::nullopt;
  return level;
}

void offer_win(Findings& findings, const std::vector<Action>& actions, const Catalog& catalog) {
  const Solution* known = findings.known();
  if (known != nullptr && known->verdict != Verdict::unknown) return;
  if (actions.empty() || (known != nullptr && known->is_solvable() && known->best_found.size() <= actions.size()))
    return;
  const Result<State> start = to_state(findings.level(), catalog);
  std::vector<Action> win = start ? replay_to_win(*start, actions)->counted : std::vector<Action>();
  if (win.empty()) return;
  Proof proof = provisional_proof(*start, win);
  if (known != nullptr && findings.is_searched()) {
    proof.solution = *known;
    proof.solution.best_found = std::move(win);
    proof.is_provisional = false;
  }
  findings.file(findings.game(), std::move(proof));
}

bool is_stored(const Level& level, const Solution& known) {
  const std::vector<Action>& win = known.best_win();
  return level.solution == win && level.minimum == minimum_beside(win, level, &known) &&
         level.stars == suggest_stars(level.minimum ? *level.minimum : std::ssize(win));
}

}  // namespace gridwright::editor
