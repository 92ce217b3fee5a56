#include "app/editor/model/icons.hpp"
#include "app/editor/tools/tool.hpp"

namespace gridwright::editor {
namespace {

Outcome paint(const ToolContext& context, const Gesture& gesture) {
  return paint_cells(context, gesture, line_cells(gesture.previous.cell(), gesture.now.cell()), "Paint");
}

Outcome erase(const ToolContext& context, const Gesture& gesture) {
  Gesture erasing = gesture;
  erasing.button = Button::right;
  return paint(context, erasing);
}

}  // namespace

Tool brush_tool() {
  return {"brush", "Brush",      "Left paints and right erases. Alt+click picks. Shift stacks without replacing.",
          "B",     icon::kBrush, paint,
          true,    false,        true};
}

Tool eraser_tool() {
  return {"eraser", "Eraser", "Takes the top piece and spares the floor. Shift takes everything.", "E", icon::kEraser,
          erase,    true};
}

}  // namespace gridwright::editor
