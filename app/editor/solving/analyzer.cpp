#include "app/editor/solving/analyzer.hpp"

#include <algorithm>

#include "app/editor/solving/known_wins.hpp"

namespace gridwright::editor {

Analyzer::Analyzer(const SearchContext& context)
    : analysing(context.wake), checking(context.wake), context_(&context) {}

/// The verdict comes first, so that nothing slows it. Stopping its search must not start another.
template <class T>
bool Analyzer::is_due(const Task<T>& task) const {
  const Findings& findings = *context_->shown().findings;
  return context_->settings.solve_while_editing && findings.is_searched() && findings.proof() != nullptr &&
         findings.proof()->solution.limit != Limit::cancelled && !task.is_busy() && task.subject() != findings.game();
}

template <class T>
MaybeStale<T> Analyzer::maybe_stale(const Task<T>& task, std::optional<double> outdated_since) const {
  const Findings& findings = *context_->shown().findings;
  if (findings.is_hidden() || task.value() == nullptr || !findings.has_had(task.subject())) return {};
  return {task.value(), findings.is_of_document(task.subject()),
          context_->now - outdated_since.value_or(context_->now)};
}

void Analyzer::follow() {
  const ShownLevel shown = context_->shown();
  analysing.follow(shown.findings ? shown.findings->game() : 0);
  checking.follow(shown.findings ? shown.findings->game() : 0);
  if (shown.findings && analysing.value() != nullptr && analysing.subject() == shown.findings->game())
    offer_win(*shown.findings, analysing.value()->solution.best_win(), context_->catalog);
  if (!shown.findings || shown.play != nullptr) return;
  analysis_outdated_ = analysis().is_current ? std::nullopt : std::optional(analysis_outdated_.value_or(context_->now));
  cheats_outdated_ = cheats().is_current ? std::nullopt : std::optional(cheats_outdated_.value_or(context_->now));
  if (is_due(checking)) start_check(automatic_limits());
  if (heat_map != HeatMap::none) keep_up();
}

void Analyzer::keep_up() {
  if (is_due(analysing)) start_analysis(automatic_limits());
}

void Analyzer::analyse() {
  check_intent();
  if (!analysing.is_busy() || analysing.is_timed()) start_analysis({});
}

void Analyzer::check_intent() {
  context_->shown().findings->reveal();
  if (!checking.is_busy() || checking.is_timed()) start_check({});
}

void Analyzer::start_analysis(const SolveOptions& options) {
  const Findings& findings = *context_->shown().findings;
  analysing.start(findings.game(), with_known_win(options, findings),
                  [level = findings.level(), &catalog = context_->catalog](const SolveOptions& limits, Progress& done) {
                    return analyze(level, limits, &done, catalog);
                  });
}

void Analyzer::start_check(const SolveOptions& options) {
  const Findings& findings = *context_->shown().findings;
  checking.start(findings.game(), options,
                 [level = findings.level(), &catalog = context_->catalog](const SolveOptions& limits, Progress& done) {
                   return find_cheats(level, limits, &done, catalog);
                 });
}

MaybeStale<Analysis> Analyzer::analysis() const { return maybe_stale(analysing, analysis_outdated_); }

MaybeStale<std::vector<Cheat>> Analyzer::cheats() const { return maybe_stale(checking, cheats_outdated_); }

const Cheat* Analyzer::first_cheat() const {
  const std::vector<Cheat>* all = cheats().current();
  if (all == nullptr) return nullptr;
  const auto found = std::ranges::find(*all, Cheat::Kind::found, &Cheat::kind);
  return found == all->end() ? nullptr : &*found;
}

const Heat* Analyzer::heat() {
  if (heat_map == HeatMap::none || analysis().value == nullptr) return nullptr;
  const std::pair source(analysing.results(), heat_map);
  if (std::exchange(heat_source_, source) != source) heat_ = heat_of(*analysis().value, heat_map);
  return &heat_;
}

}  // namespace gridwright::editor
