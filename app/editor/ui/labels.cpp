#include "app/editor/ui/labels.hpp"

#include <imgui.h>

#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kLongestLine = 200;
constexpr const char* kEllipsis = "\u2026";

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

/// The nearest place, at or before `place`, where a character starts.
std::size_t character_start(std::string_view text, std::size_t place) {
  while (place > 0 && place < text.size() && continues_a_character(text[place])) --place;
  return place;
}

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
  for (const char letter : as_line(text)) {
    label += letter;
    if (letter == '#') label += "\u200b";
  }
  return label;
}

std::string as_id(std::string_view name) { return "###" + std::to_string(std::hash<std::string_view>{}(name)); }

void push_id(std::string_view name) { ImGui::PushID(as_id(name).c_str()); }

std::string cut_to_width(std::string_view text, float width) {
  std::string line = as_line(text);
  if (ImGui::CalcTextSize(line.c_str()).x <= width) return line;
  const float room = width - ImGui::CalcTextSize(kEllipsis).x;
  const char* end = line.c_str();
  ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), room, 0, line.c_str(), nullptr, &end);
  line.resize(character_start(line, static_cast<std::size_t>(end - line.c_str())));
  return line + kEllipsis;
}

}  // namespace gridwright::editor
