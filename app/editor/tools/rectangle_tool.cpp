#include "app/editor/model/icons.hpp"
#include "app/editor/tools/tool.hpp"

namespace gridwright::editor {
namespace {

template <bool kFilled>
Outcome draw_rectangle(const ToolContext& context, const Gesture& gesture) {
  const Box box = Box::between(gesture.start.cell(), gesture.now.cell());
  Outcome outcome = paint_cells(context, gesture, box_cells(box, context.so_far.size(), kFilled),
                                kFilled ? "Rectangle of" : "Outline of");
  if (box.first != box.last && outcome.hint.empty())
    outcome.hint = std::to_string(box.size().width) + " x " + std::to_string(box.size().height);
  return outcome;
}

}  // namespace

Tool rectangle_tool() {
  return {"rectangle", "Rectangle",   "Drag to paint a filled rectangle. The right button erases one.",
          "R",         icon::kSquare, draw_rectangle<true>,
          false,       false,         true};
}

Tool outline_tool() {
  return {"outline",
          "Rectangle outline",
          "Drag to paint the edge of a rectangle, such as a room's walls.",
          "Shift+R",
          icon::kSquareOutline,
          draw_rectangle<false>,
          false,
          false,
          true};
}

}  // namespace gridwright::editor
