#include "app/editor/solving/live_solver.hpp"

#include "app/editor/solving/findings.hpp"
#include "app/editor/workspace/editor.hpp"
#include "engine/level/to_state.hpp"

namespace gridwright::editor {

SolveOptions unasked_limits() {
  constexpr double kSeconds = 5;
  constexpr std::uint64_t kBytes = std::uint64_t{512} << 20U;
  return {.max_memory_bytes = std::min(kBytes, default_memory_bytes()), .timeout_seconds = kSeconds};
}

LiveSolver::LiveSolver(Editor& editor)
    : editor_(&editor), workers_{Worker(editor.host.wake), Worker(editor.host.wake)} {}

void LiveSolver::follow() {
  const Tab* tab = editor_->tab();
  const bool is_live = editor_->settings.solve_while_editing;
  if (tab == nullptr || tab->findings->game() != game_ || !(is_live || was_asked_)) worker().cancel();
  if (tab == nullptr || !is_live || worker().is_busy() || tab->findings->is_searched()) return;
  was_asked_ = false;
  start(unasked_limits());
}

void LiveSolver::solve() {
  const Result<Proof>* result = editor_->tab()->findings->result();
  if (result != nullptr && *result && (*result)->solution.verdict != Verdict::unknown) return;
  if (worker().is_busy() && was_asked_) return;
  was_asked_ = true;
  start({});
}

void LiveSolver::start(SolveOptions options) {
  worker().cancel();
  if (worker().is_running()) current_ = 1 - current_;
  const Tab& tab = *editor_->tab();
  game_ = tab.findings->game();
  began_ = editor_->now;
  const auto file = [editor = editor_, key = tab.key, game = game_](const Result<Proof>& result) {
    if (const Tab* searched = editor->find_tab(key)) searched->findings->file(game, result);
  };
  const auto search = [file, options, level = tab.findings->level(),
                       &catalog = editor_->catalog](SearchMonitor& monitor) mutable {
    options.monitor = &monitor;
    const Result<State> state = to_state(level, catalog);
    return [file, result = state ? prove(*state, options) : state.error()] { file(result); };
  };
  worker().start(search, [file] { file(proof_without_memory()); });
}

void LiveSolver::stop() { worker().stop(); }

double LiveSolver::seconds() const { return editor_->now - began_; }

}  // namespace gridwright::editor
