#include <algorithm>

#include "app/editor/model/icons.hpp"
#include "app/editor/model/placing.hpp"
#include "app/editor/model/selection_edits.hpp"
#include "app/editor/tools/tool.hpp"

namespace gridwright::editor {
namespace {

/// What a drag from this cell carries: the selection if part of it is there, else a piece that is not terrain.
Selection grabbed_at(const Document& document, Cell pointed, std::optional<Spot> top) {
  const Cell cell = top ? top->cell : pointed;
  const Selection& selection = document.selection();
  const bool is_loose = top && layer_of(document.piece(*top)) != Layer::terrain;
  const auto first = std::lower_bound(selection.begin(), selection.end(), Spot{cell, 0});
  const bool in_selection = first != selection.end() && first->cell == cell;
  // A lone floor is selected by any stray click, and must not turn the next box into a move.
  if (in_selection && (selection.size() > 1 || !is_ground(document.piece(*first)))) return selection;
  return is_loose ? Selection{*top} : Selection{};
}

Outcome select_box(const ToolContext& context, const Gesture& gesture) {
  const Box box = Box::between(gesture.start.cell(), gesture.now.cell());
  Outcome outcome{.cells = box_cells(box, context.so_far.size(), true)};
  Selection& spots = outcome.selection.emplace(gesture.start.shift ? context.document.selection() : Selection{});
  for (const Cell cell : outcome.cells) {
    const std::vector<Piece>& pieces = context.document.pieces_at(cell);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (context.options.layers.can_edit(pieces[i])) spots.push_back({cell, i});
    }
  }
  outcome.hint = std::to_string(box.size().width) + " x " + std::to_string(box.size().height);
  return outcome;
}

Outcome select(const ToolContext& context, const Gesture& gesture) {
  const Document& document = context.document;
  if (gesture.button == Button::right) return {.selection = Selection{}};
  const Cell cell = gesture.start.cell();
  const std::optional<Spot> top = spot_under_pointer(document, context.options.layers, cell);
  if (gesture.now.cell() == cell) {
    Selection spots = gesture.start.shift ? document.selection() : Selection{};
    if (top && std::erase(spots, *top) == 0) spots.push_back(*top);
    return {.cells = top ? cells_under(document, *top) : std::vector<Cell>{}, .selection = std::move(spots)};
  }
  const Selection grabbed = gesture.start.shift ? Selection{} : grabbed_at(document, cell, top);
  if (grabbed.empty()) return select_box(context, gesture);

  Draft draft{document.level(), grabbed};
  shift_entities(document, draft, grabbed, gesture.now.cell() - cell, gesture.now.ctrl, context.options.layers);
  Outcome outcome{gesture.now.ctrl ? "Duplicate" : "Move",
                  Outcome::Kind::marks,
                  {},
                  std::move(draft.level),
                  std::move(draft.selection)};
  for (const Spot spot : *outcome.selection) outcome.cells.push_back(spot.cell);
  return outcome;
}

}  // namespace

Tool select_tool() {
  return {"select", "Select",       "Click or drag a box. Drag pieces to move them, with Ctrl to copy. Shift adds.",
          "S",      icon::kPointer, select};
}

}  // namespace gridwright::editor
