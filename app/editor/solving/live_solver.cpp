#include "app/editor/solving/live_solver.hpp"

#include <array>

#include "app/editor/model/play_session.hpp"
#include "app/editor/solving/known_wins.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/reducer.hpp"

namespace gridwright::editor {
namespace {

/// Most searches end sooner, and "Solvable" would only flash by before their verdict.
constexpr double kSecondsBeforeReplay = 0.1;

/// A search gives up its win only when it ends. So a first one ends at the first win, and a second follows it.
SolveOptions to_first_win(SolveOptions options) {
  options.any_win = true;
  return options;
}

}  // namespace

LiveSolver::LiveSolver(const SearchContext& context)
    : context_(&context), workers_{Worker(context.wake), Worker(context.wake)}, replayer_(context.wake) {}

void LiveSolver::follow() {
  const std::shared_ptr<Findings> findings = context_->shown().findings;
  const bool is_live = context_->settings.solve_while_editing;
  if (!findings || findings->game() != game_ || !(is_live || was_asked_)) worker().cancel();
  if (!findings) return;
  follow_play(*findings);
  if (const Solution* known = findings->known(); known != nullptr && known->verdict == Verdict::solved)
    worker().cancel();
  if (is_live && !worker().is_busy() && !findings->is_searched()) {
    was_asked_ = false;
    start(to_first_win(automatic_limits()));
  }
  if (!worker().is_busy() || seconds() >= kSecondsBeforeReplay) replay_likely_wins();
}

bool LiveSolver::deliver() {
  const bool has_replayed = replayer_.deliver();
  return worker().deliver() || has_replayed;
}

void LiveSolver::finish() {
  replayer_.finish();
  worker().finish();
}

LiveSolver::Moment LiveSolver::moment() const {
  const ShownLevel shown = context_->shown();
  return shown.play != nullptr ? Moment(shown.play->revision(), shown.document->revision()) : Moment();
}

const LiveSolver::PlayedWin* LiveSolver::played_win() const {
  return played_at_ == moment() && !played_.actions.empty() ? &played_ : nullptr;
}

void LiveSolver::follow_play(Findings& findings) {
  if (std::exchange(played_at_, moment()) == moment()) return;
  played_ = {};
  const PlaySession* play = context_->shown().play;
  if (play == nullptr || play->state().status() != GameStatus::won || !findings.is_game(play->level())) return;
  played_.actions = win_in(play->timeline());
  if (played_.actions.empty()) return;
  const std::optional<std::vector<Action>>& stored = findings.level().solution;
  if (stored && wins_with(play->start(), *stored)) played_.stored_length = stored->size();
  findings.file(findings.game(),
                provisional_proof(
                    play->start(),
                    shortest_win(play->start(), std::array{played_.actions, stored.value_or(std::vector<Action>())})));
}

/// So that a stored solution, or the win from before an edit, counts without waiting for the search.
void LiveSolver::replay_likely_wins() {
  const std::shared_ptr<Findings> findings = context_->shown().findings;
  if (replayed_.first == findings->game() && replayed_.second == findings->level().solution) return;
  replayed_ = {findings->game(), findings->level().solution};
  std::vector<std::vector<Action>> tries = findings->likely_wins();
  if (const Solution* known = findings->known();
      tries.empty() || (known != nullptr && known->verdict != Verdict::unknown))
    return replayer_.cancel();
  const auto replay = [weak = std::weak_ptr(findings), game = findings->game(), level = findings->level(),
                       tries = std::move(tries),
                       &catalog = context_->catalog](SearchMonitor& /*monitor*/) -> Worker::Delivery {
    const Result<State> state = to_state(level, catalog);
    std::vector<Action> win = state ? shortest_win(*state, tries) : std::vector<Action>();
    if (win.empty()) return {};
    return [weak, game, proof = provisional_proof(*state, std::move(win))] {
      if (const std::shared_ptr<Findings> replayed = weak.lock()) replayed->file(game, proof);
    };
  };
  replayer_.start(replay, [] {});
}

void LiveSolver::solve() {
  const Result<Proof>* result = context_->shown().findings->result();
  if (result != nullptr && *result && (*result)->solution.verdict != Verdict::unknown) return;
  if (worker().is_busy() && was_asked_) return;
  was_asked_ = true;
  start(to_first_win({}));
}

void LiveSolver::start(SolveOptions options) {
  worker().cancel();
  if (worker().is_running()) current_ = 1 - current_;
  const std::shared_ptr<Findings> findings = context_->shown().findings;
  game_ = findings->game();
  began_ = context_->now;
  const auto file = [weak = std::weak_ptr(findings), game = game_](const Result<Proof>& result) {
    if (const std::shared_ptr<Findings> searched = weak.lock()) searched->file(game, result);
  };
  const auto go_on = [this, options, game = game_, began = began_] {
    const std::shared_ptr<Findings> shown = context_->shown().findings;
    if (!shown || shown->game() != game) return;
    SolveOptions rest = options;
    rest.any_win = false;
    start(rest);
    began_ = began;
  };
  // The second search is not given the first win: left to find its own, it ends with shorter ones.
  std::vector<std::vector<Action>> tries;
  if (options.any_win) tries = findings->likely_wins();
  const auto search = [file, go_on, options, level = findings->level(), tries = std::move(tries),
                       &catalog = context_->catalog](SearchMonitor& monitor) mutable {
    options.monitor = &monitor;
    const Result<State> state = to_state(level, catalog);
    if (state) options.known_win = shortest_win(*state, tries);
    options.any_win = options.any_win && options.known_win.empty();
    Result<Proof> result = state ? prove(*state, options) : state.error();
    const bool is_first_win = result && result->solution.limit == Limit::win && !monitor.cancel;
    if (is_first_win) result->is_provisional = true;
    return [file, go_on, is_first_win, result = std::move(result)] {
      file(result);
      if (is_first_win) go_on();
    };
  };
  worker().start(search, [file] { file(proof_without_memory()); });
}

void LiveSolver::stop() {
  worker().deliver();  // A first win that is waiting would start the next search.
  worker().stop();
}

double LiveSolver::seconds() const { return context_->now - began_; }

}  // namespace gridwright::editor
