#include "app/editor/tools/tool.hpp"

#include <algorithm>
#include <cmath>

namespace gridwright::editor {

Cell Pointer::cell() const {
  // Bounded, so that a drag far off the board stays cheap.
  const auto whole = [](double value) {
    return static_cast<int>(std::floor(std::clamp(value, -1.0 * kLargestSide, 2.0 * kLargestSide)));
  };
  return {whole(point.x), whole(point.y)};
}

const std::vector<Tool>& all_tools() {
  static const std::vector<Tool> tools{
      select_tool(),  same_kind_tool(), brush_tool(),  eraser_tool(), line_tool(),   rectangle_tool(),
      outline_tool(), fill_tool(),      picker_tool(), link_tool(),   vertex_tool(),
  };
  return tools;
}

const Tool& find_tool(std::string_view id) {
  const auto found = std::ranges::find(all_tools(), id, &Tool::id);
  return found != all_tools().end() ? *found : all_tools().front();
}

}  // namespace gridwright::editor
