#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Makes names from files safe for ImGui, which cuts a label at "##", restarts an id at "###" and ends both at a NUL.
namespace gridwright::editor {

/// At most `most` characters, with an ellipsis for what is left out of the middle.
std::string shortened(std::string_view text, std::size_t most);
/// One printable line of a length that can be read.
std::string as_line(std::string_view text);
/// The same, for ImGui's own labels.
std::string as_label(std::string_view text);
/// Shows nothing, and differs for names that differ anywhere. It can follow a label.
std::string as_id(std::string_view name);
/// End it with ImGui::PopID.
void push_id(std::string_view name);
/// One line, ending in an ellipsis if it would be wider than `width` in the current font.
std::string cut_to_width(std::string_view text, float width);
/// Broken between words into at most `most` lines, the last of which is cut if need be.
std::vector<std::string> wrapped_lines(std::string_view text, float width, std::size_t most);

}  // namespace gridwright::editor
