#include "app/editor/model/icons.hpp"
#include "app/editor/model/linking.hpp"
#include "app/editor/tools/tool.hpp"

namespace gridwright::editor {
namespace {

/// Top first.
std::vector<Spot> editable_at(const ToolContext& context, Cell cell) {
  std::vector<Spot> spots;
  const std::optional<Spot> wide = context.document.index().reaching_over(cell);
  if (wide && context.options.layers.can_edit(context.document.piece(*wide))) spots.push_back(*wide);

  for (std::size_t i = context.so_far.board.at(cell).size(); i-- > 0;) {
    if (context.options.layers.can_edit(context.document.piece({cell, i}))) spots.push_back({cell, i});
  }
  return spots;
}

Outcome link(const ToolContext& context, const Gesture& gesture) {
  const Document& document = context.document;
  const Cell from = gesture.start.cell();
  const Cell to = gesture.now.cell();
  std::vector<Spot> sources = editable_at(context, from);
  std::erase_if(sources, [&](Spot spot) { return !can_link_from(document, document.piece(spot)); });
  if (sources.empty()) return {};
  Outcome outcome{.cells = {from}, .level = document.level()};
  if (gesture.button == Button::right) {
    for (const Spot source : sources) disconnect(document, *outcome.level, source);
    outcome.label = "Unlink";
    outcome.kind = Outcome::Kind::erases;
    return outcome;
  }
  outcome.hint = from == to ? "Drag to link" : "Nothing to link to here";
  if (from == to) return outcome;
  outcome.arrow = {from, to};
  for (const Spot source : sources) {
    for (const Spot target : editable_at(context, to)) {
      const std::optional<LinkMade> made = connect(document, *outcome.level, source, target);
      if (!made) continue;
      outcome.label = made->label;
      outcome.hint = made->label + made->caveat;
      outcome.cells.push_back(to);
      return outcome;
    }
  }
  return outcome;
}

}  // namespace

Tool link_tool() {
  return {"link",
          "Link",
          "Drag from portal to portal, key to door, plate to gate, or a monster or trigger to its target. Right-click "
          "unlinks.",
          "K",
          icon::kLink,
          link};
}

}  // namespace gridwright::editor
