#include "app/editor/solving/suggester.hpp"

#include <algorithm>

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
  layers_ = editor_->toolbox.options().layers;
  const SuggestionRequest request{.goal = goal, .area = area(), .may_edit = [layers = layers_](const Piece& piece) {
                                    return layers.can_edit(piece);
                                  }};
  task.start(
      tab.document.revision(), {},
      [level = tab.document.level(), request, &catalog = editor_->catalog](const SolveOptions& limits, Progress& done) {
        return advise(suggest_edits(level, request, limits, &done, catalog), catalog);
      });
}

const Result<Advice>* Suggester::advice() const {
  const Tab& tab = *editor_->tab();
  const Layers& layers = editor_->toolbox.options().layers;
  if (std::ranges::any_of(kLayers, [&](Layer layer) { return layers_.can_edit(layer) && !layers.can_edit(layer); }))
    return nullptr;
  return task.subject() == tab.document.revision() && !task.is_busy() && !tab.findings->is_hidden() ? task.result()
                                                                                                    : nullptr;
}

void Suggester::apply(std::size_t index) {
  if (advice() == nullptr || !*advice()) return;
  const Suggestion& suggestion = (*advice())->suggestions.best.at(index);
  editor_->tab()->document.replace(suggestion.text.substr(0, suggestion.text.find(':')), suggestion.level);
}

}  // namespace gridwright::editor
