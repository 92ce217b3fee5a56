#include "app/editor/ui/labels.hpp"

#include <imgui.h>

#include "app/editor/platform/imgui_text.hpp"
#include "app/editor/ui/display_text.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kLongestLine = 200;
constexpr const char* kEllipsis = "\u2026";

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

}  // namespace

std::string shortened(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  // From both ends, so that the cost does not grow with what is left out. UTF-8 has at most four bytes a character.
  std::size_t head = 0;
  std::size_t tail = text.size();
  for (std::size_t kept = 0; kept + 1 < most && head < tail; ++kept) {
    const bool from_head = kept % 3 != 2;
    for (int bytes = 0; bytes < 4 && head < tail; ++bytes) {
      const std::size_t edge = from_head ? ++head : --tail;
      if (edge == text.size() || !continues_a_character(text[edge])) break;
    }
  }
  if (head == tail) return std::string(text);
  return std::string(text.substr(0, head)) + kEllipsis + std::string(text.substr(tail));
}

std::string as_line(std::string_view text) { return printable(shortened(text, kLongestLine)); }

std::string as_label(std::string_view text) {
  std::string label;
  for (const char letter : displayed(as_line(text))) {
    label += letter;
    if (letter == '#') label += "\u200b";
  }
  return label;
}

std::string as_id(std::string_view name) { return "###" + std::to_string(std::hash<std::string_view>{}(name)); }

void push_id(std::string_view name) { ImGui::PushID(as_id(name).c_str()); }

std::string cut_to_width(std::string_view text, float width) {
  std::string line = as_line(text);
  if (text_size(line).x <= width) return line;
  const float room = width - ImGui::CalcTextSize(kEllipsis).x;
  // Each start is measured as it would be drawn, since joined letters have other widths.
  const std::u32string characters = code_points(line);
  std::size_t fits = 0;
  for (std::size_t too_many = characters.size(); fits + 1 < too_many;) {
    const std::size_t count = (fits + too_many) / 2;
    (text_size(utf8_of(characters.substr(0, count))).x <= room ? fits : too_many) = count;
  }
  return utf8_of(characters.substr(0, fits)) + kEllipsis;
}

std::vector<std::string> wrapped_lines(std::string_view text, float width, std::size_t most) {
  std::vector<std::string> lines;
  std::string rest = as_line(text);
  while (lines.size() + 1 < most && text_size(rest).x > width) {
    std::size_t gap = rest.find(' ', 1);
    if (gap == std::string::npos) break;
    for (std::size_t next = gap; next != std::string::npos && text_size(rest.substr(0, next)).x <= width;
         next = rest.find(' ', next + 1))
      gap = next;
    lines.push_back(cut_to_width(rest.substr(0, gap), width));
    rest.erase(0, gap + 1);
  }
  lines.push_back(cut_to_width(rest, width));
  return lines;
}

}  // namespace gridwright::editor
