#pragma once

#include <imgui.h>

#include <string>
#include <string_view>
#include <vector>

/// ImGui draws characters one by one from left to right. These put text in the order and the forms in which it is read.
namespace gridwright::editor {

/// What to hand ImGui in place of any text that may be a designer's, once and at the last moment. It also has the
/// glyphs loaded. Give the width if ImGui is to wrap it, since right-to-left text must be broken into lines first.
std::string displayed(std::string_view text, float wrap_width = 0);

/// Of the text as it is displayed, in the current font.
ImVec2 text_size(std::string_view text, float wrap_width = 0);

bool has_right_to_left(std::string_view text);

/// One line with its Hebrew and Arabic reversed, and its Arabic letters joined.
struct VisualLine {
  struct Place {
    std::size_t index = 0;  ///< In `characters`.
    bool is_reversed = false;
  };
  std::u32string characters;  ///< With U+FEFF for each that takes no room, such as half of a ligature.
  std::vector<Place> places;  ///< Of each character of the logical text.
};
VisualLine visual_line(std::u32string_view logical);
/// A part of such a line, ready for ImGui.
std::string drawable(std::u32string_view visual);

}  // namespace gridwright::editor
