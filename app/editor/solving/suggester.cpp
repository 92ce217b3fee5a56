#include "app/editor/solving/suggester.hpp"

#include "app/editor/solving/workbench.hpp"
#include "app/editor/workspace/editor.hpp"
#include "engine/level/to_state.hpp"

namespace gridwright::editor {
namespace {

Result<Advice> advise(Result<Suggestions> suggestions, const Catalog& catalog) {
  if (!suggestions) return suggestions.error();
  Advice advice{*std::move(suggestions), {}};
  for (const Suggestion& each : advice.suggestions.best)
    advice.trails.push_back(trail_of(*to_state(each.level, catalog), each.actions));
  return advice;
}

}  // namespace

Suggester::Suggester(Editor& editor) : task(editor.host.wake), editor_(&editor) {}

void Suggester::follow() { task.follow(editor_->tab() != nullptr ? editor_->tab()->document.revision() : 0); }

std::vector<Cell> Suggester::area() const {
  std::vector<Cell> cells;
  for (const Spot spot : editor_->tab()->document.selection()) {
    if (cells.empty() || cells.back() != spot.cell) cells.push_back(spot.cell);
  }
  return cells;
}

void Suggester::suggest(SuggestionGoal goal) {
  editor_->workbench->follow();
  const Tab& tab = *editor_->tab();
  tab.findings->reveal();
  editor_->panel_to_show = "Suggestions";
  goal_ = goal;
  task.start(tab.document.revision(), {},
             [level = tab.document.level(), request = SuggestionRequest{goal, area()}, &catalog = editor_->catalog](
                 const SolveOptions& limits, Progress& done) {
               return advise(suggest_edits(level, request, limits, &done, catalog), catalog);
             });
}

const Result<Advice>* Suggester::advice() const {
  const Tab& tab = *editor_->tab();
  return task.subject() == tab.document.revision() && !task.is_busy() && !tab.findings->is_hidden() ? task.result()
                                                                                                    : nullptr;
}

void Suggester::apply(std::size_t index) {
  if (advice() == nullptr || !*advice()) return;
  const Suggestion& suggestion = (*advice())->suggestions.best.at(index);
  editor_->tab()->document.replace(suggestion.text.substr(0, suggestion.text.find(':')), suggestion.level);
}

}  // namespace gridwright::editor
