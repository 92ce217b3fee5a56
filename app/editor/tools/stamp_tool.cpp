#include "app/editor/model/fragment.hpp"
#include "app/editor/tools/tool.hpp"

namespace gridwright::editor {
namespace {

Outcome stamp(const ToolContext& context, const Gesture& gesture) {
  if (gesture.button == Button::right) return {};
  const Document& document = context.document;
  const Level& fragment = *context.options.stamp;
  const Size size = fragment.size();
  const Cell corner = corner_within(gesture.now.cell() + Offset{-(size.width - 1) / 2, -(size.height - 1) / 2}, size,
                                    document.level().size());
  Draft draft{document.level(), {}};
  place_fragment(document, draft, fragment, corner, Arrival::pasted, context.options.layers);
  // Pasted Sokoban text is no puzzle without its objective.
  if (draft.level.objective == RuleChoice{}) draft.level.objective = fragment.objective;
  Outcome outcome{"Paste", Outcome::Kind::marks, {}, std::move(draft.level), std::move(draft.selection)};
  for (const Spot spot : *outcome.selection) outcome.cells.push_back(spot.cell);
  outcome.hint =
      outcome.level->size() == document.level().size() ? "Click to paste" : "Click to paste: the level will grow";
  return outcome;
}

}  // namespace

Tool stamp_tool() {
  return {"stamp", "Paste", "Click to put it down. X and Y flip it and Z rotates it. Escape or right-click cancels.",
          "",      "",      stamp};
}

}  // namespace gridwright::editor
