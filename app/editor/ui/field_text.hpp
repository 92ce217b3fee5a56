#pragma once

#include <imgui.h>

#include <string>

namespace gridwright::editor {

/// Where a field's cursor and selection are, in bytes of its text.
struct FieldCursor {
  int at = 0;
  int selection_start = 0;
  int selection_end = 0;
};

/// ImGui's own fields run from left to right. So one with Hebrew or Arabic in it is drawn with no text, cursor or
/// selection, and this draws them in the box between `first` and `last`. `cursor` is null unless it is being typed in.
void draw_right_to_left_field(const std::string& text, const FieldCursor* cursor, ImVec2 first, ImVec2 last);

}  // namespace gridwright::editor
