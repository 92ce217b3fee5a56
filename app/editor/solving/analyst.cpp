#include "app/editor/solving/analyst.hpp"

#include <algorithm>

#include "app/editor/solving/workbench.hpp"
#include "app/editor/workspace/editor.hpp"

namespace gridwright::editor {

Analyst::Analyst(Editor& editor) : analysing(editor.host.wake), checking(editor.host.wake), editor_(&editor) {}

/// The verdict comes first, so that nothing slows it. Stopping its search must not start another.
template <class T>
bool Analyst::is_due(const Task<T>& task) const {
  const Findings& findings = *editor_->tab()->findings;
  return editor_->settings.solve_while_editing && findings.proof() != nullptr &&
         findings.proof()->solution.limit != Limit::cancelled && !task.is_busy() && task.subject() != findings.game();
}

template <class T>
Dated<T> Analyst::dated(const Task<T>& task, std::optional<double> outdated_since) const {
  const Findings& findings = *editor_->tab()->findings;
  if (findings.is_hidden() || task.value() == nullptr || !findings.has_had(task.subject())) return {};
  return {task.value(), findings.is_of_document(task.subject()), editor_->now - outdated_since.value_or(editor_->now)};
}

void Analyst::follow() {
  const Tab* tab = editor_->tab();
  analysing.follow(tab != nullptr ? tab->findings->game() : 0);
  checking.follow(tab != nullptr ? tab->findings->game() : 0);
  if (!editor_->is_editing()) return;
  analysis_outdated_ = analysis().is_current ? std::nullopt : std::optional(analysis_outdated_.value_or(editor_->now));
  cheats_outdated_ = cheats().is_current ? std::nullopt : std::optional(cheats_outdated_.value_or(editor_->now));
  if (is_due(checking)) start_check(unasked_limits());
  if (heat_map != HeatMap::none) keep_up();
}

void Analyst::keep_up() {
  if (is_due(analysing)) start_analysis(unasked_limits());
}

void Analyst::analyse() {
  check_intent();
  editor_->panel_to_show = "Analysis";
  if (!analysing.is_busy() || analysing.is_timed()) start_analysis({});
}

void Analyst::check_intent() {
  editor_->workbench->follow();
  editor_->tab()->findings->reveal();
  if (!checking.is_busy() || checking.is_timed()) start_check({});
}

void Analyst::start_analysis(const SolveOptions& options) {
  const Findings& findings = *editor_->tab()->findings;
  analysing.start(findings.game(), options,
                  [level = findings.level(), &catalog = editor_->catalog](const SolveOptions& limits, Progress& done) {
                    return analyze(level, limits, &done, catalog);
                  });
}

void Analyst::start_check(const SolveOptions& options) {
  const Findings& findings = *editor_->tab()->findings;
  checking.start(findings.game(), options,
                 [level = findings.level(), &catalog = editor_->catalog](const SolveOptions& limits, Progress& done) {
                   return find_cheats(level, limits, &done, catalog);
                 });
}

Dated<Analysis> Analyst::analysis() const { return dated(analysing, analysis_outdated_); }

Dated<std::vector<Cheat>> Analyst::cheats() const { return dated(checking, cheats_outdated_); }

const Cheat* Analyst::first_cheat() const {
  const std::vector<Cheat>* all = cheats().current();
  if (all == nullptr) return nullptr;
  const auto found = std::ranges::find(*all, Cheat::Kind::found, &Cheat::kind);
  return found == all->end() ? nullptr : &*found;
}

const Heat* Analyst::heat() {
  if (heat_map == HeatMap::none || analysis().value == nullptr) return nullptr;
  const std::pair source(analysing.results(), heat_map);
  if (std::exchange(heat_source_, source) != source) heat_ = heat_of(*analysis().value, heat_map);
  return &heat_;
}

}  // namespace gridwright::editor
