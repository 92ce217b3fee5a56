#include "app/editor/model/icons.hpp"
#include "app/editor/model/placing.hpp"
#include "app/editor/model/selection_edits.hpp"
#include "app/editor/tools/tool.hpp"
#include "engine/level/looks.hpp"

namespace gridwright::editor {
namespace {

std::string kind_of(const Piece& piece) {
  return piece.prefab.empty() ? piece.get<Appearance>().value_or(Appearance{}).name.text() : piece.prefab;
}

Outcome select_same_kind(const ToolContext& context, const Gesture& gesture) {
  const Document& document = context.document;
  const Cell cell = gesture.now.cell();
  const std::optional<Spot> top = spot_under_pointer(document, context.options.layers, cell);
  if (!top || gesture.button == Button::right) return {.selection = Selection{}};
  const std::string kind = kind_of(document.piece(*top));
  Selection spots =
      select_where(document, context.options.layers, [&](const Piece& piece) { return kind_of(piece) == kind; });
  Outcome outcome{.hint = std::to_string(spots.size()) + " x " + kind};
  for (const Spot spot : spots) outcome.cells.push_back(spot.cell);
  if (gesture.start.shift) spots.insert(spots.end(), document.selection().begin(), document.selection().end());
  outcome.selection = std::move(spots);
  return outcome;
}

}  // namespace

Tool same_kind_tool() {
  return {"same_kind", "Select same kind", "Selects every piece of the kind under the pointer. Shift adds.",
          "W",         icon::kWand,        select_same_kind};
}

}  // namespace gridwright::editor
