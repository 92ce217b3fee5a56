#include "app/editor/model/icons.hpp"
#include "app/editor/tools/tool.hpp"

namespace gridwright::editor {
namespace {

Outcome draw_line(const ToolContext& context, const Gesture& gesture) {
  const std::vector<Cell> cells = line_cells(gesture.start.cell(), gesture.now.cell());
  Outcome outcome = paint_cells(context, gesture, cells, "Line of");
  if (cells.size() > 1 && outcome.hint.empty()) outcome.hint = std::to_string(cells.size());
  return outcome;
}

}  // namespace

Tool line_tool() {
  return {"line", "Line",      "Drag to paint a straight line. The right button erases one.",
          "L",    icon::kLine, draw_line,
          false,  false,       true};
}

}  // namespace gridwright::editor
