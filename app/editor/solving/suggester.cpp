#include "app/editor/solving/suggester.hpp"

#include <algorithm>

#include "app/editor/solving/known_wins.hpp"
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

Suggester::Suggester(const SearchContext& context, const Layers& layers)
    : task(context.wake), context_(&context), current_layers_(&layers) {}

void Suggester::follow() {
  const Document* document = context_->shown().document;
  task.follow(document != nullptr ? document->revision() : 0);
}

std::vector<Cell> Suggester::area() const {
  std::vector<Cell> cells;
  for (const Spot spot : context_->shown().document->selection()) {
    if (cells.empty() || cells.back() != spot.cell) cells.push_back(spot.cell);
  }
  return cells;
}

void Suggester::suggest(SuggestionGoal goal) {
  const ShownLevel shown = context_->shown();
  shown.findings->reveal();
  goal_ = goal;
  layers_ = *current_layers_;
  const SuggestionRequest request{.goal = goal, .area = area(), .may_edit = [layers = layers_](const Piece& piece) {
                                    return layers.can_edit(piece);
                                  }};
  task.start(shown.document->revision(), with_known_win({}, *shown.findings),
             [level = shown.document->level(), request, &catalog = context_->catalog](const SolveOptions& limits,
                                                                                      Progress& done) {
               return advise(suggest_edits(level, request, limits, &done, catalog), catalog);
             });
}

const Result<Advice>* Suggester::advice() const {
  const ShownLevel shown = context_->shown();
  const Layers& layers = *current_layers_;
  if (std::ranges::any_of(kLayers, [&](Layer layer) { return layers_.can_edit(layer) && !layers.can_edit(layer); }))
    return nullptr;
  return task.subject() == shown.document->revision() && !task.is_busy() && !shown.findings->is_hidden() ? task.result()
                                                                                                         : nullptr;
}

void Suggester::apply(std::size_t index) {
  if (advice() == nullptr || !*advice()) return;
  const Suggestion& suggestion = (*advice())->suggestions.best.at(index);
  Document& document = *context_->shown().document;
  const std::string label = suggestion.text.substr(0, suggestion.text.find(':'));
  if (!document.is_in_game()) return document.replace(label, suggestion.level);
  // A game has no place for the minimum that comes with it.
  document.edit(label, [&](Draft& draft) {
    draft.level.board = suggestion.level.board;
    draft.selection.clear();
  });
}

}  // namespace gridwright::editor
