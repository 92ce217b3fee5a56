#include "app/editor/solving/live_solver.hpp"

#include "engine/level/to_state.hpp"

namespace gridwright::editor {

LiveSolver::LiveSolver(const SearchContext& context)
    : context_(&context), workers_{Worker(context.wake), Worker(context.wake)} {}

void LiveSolver::follow() {
  const std::shared_ptr<Findings> findings = context_->shown().findings;
  const bool is_live = context_->settings.solve_while_editing;
  if (!findings || findings->game() != game_ || !(is_live || was_asked_)) worker().cancel();
  if (!findings || !is_live || worker().is_busy() || findings->is_searched()) return;
  was_asked_ = false;
  start(automatic_limits());
}

void LiveSolver::solve() {
  const Result<Proof>* result = context_->shown().findings->result();
  if (result != nullptr && *result && (*result)->solution.verdict != Verdict::unknown) return;
  if (worker().is_busy() && was_asked_) return;
  was_asked_ = true;
  start({});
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
  const auto search = [file, options, level = findings->level(),
                       &catalog = context_->catalog](SearchMonitor& monitor) mutable {
    options.monitor = &monitor;
    const Result<State> state = to_state(level, catalog);
    return [file, result = state ? prove(*state, options) : state.error()] { file(result); };
  };
  worker().start(search, [file] { file(proof_without_memory()); });
}

void LiveSolver::stop() { worker().stop(); }

double LiveSolver::seconds() const { return context_->now - began_; }

}  // namespace gridwright::editor
