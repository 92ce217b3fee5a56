#pragma once

#include <string>
#include <string_view>

/// ImGui's characters have 16 bits, so it would lose emoji and the rarer Chinese characters from a field that is
/// edited. Each of those is therefore lent the code of a 16-bit character for as long as ImGui has it.
namespace gridwright::editor {

/// Whatever is not UTF-8 becomes U+FFFD.
std::u32string code_points(std::string_view text);
std::string utf8_of(std::u32string_view characters);

std::string to_imgui_text(std::string_view text);
std::string from_imgui_text(std::string_view text);
char32_t from_imgui_text(char32_t code);

}  // namespace gridwright::editor
