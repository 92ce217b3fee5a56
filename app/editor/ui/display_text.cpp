#include "app/editor/ui/display_text.hpp"

#include <fribidi.h>

#include <algorithm>

#include "app/editor/platform/imgui_compat.hpp"
#include "app/editor/platform/imgui_text.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

constexpr char32_t kNoRoom = 0xFEFF;

bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

/// `direction` is the paragraph's. If it is FRIBIDI_PAR_ON, this line's first letter decides it.
VisualLine reordered(std::u32string_view logical, FriBidiParType& direction) {
  const std::vector<FriBidiChar> input(logical.begin(), logical.end());
  std::vector<FriBidiChar> output = input;
  std::vector<FriBidiStrIndex> places(input.size());
  std::vector<FriBidiLevel> levels(input.size());
  fribidi_log2vis(input.data(), static_cast<FriBidiStrIndex>(input.size()), &direction, output.data(), places.data(),
                  nullptr, levels.data());
  VisualLine line;
  for (const FriBidiChar character : output) {
    const FriBidiCharType type = fribidi_get_bidi_type(character);
    const bool is_mark =
        FRIBIDI_IS_EXPLICIT_OR_BN(type) || FRIBIDI_IS_ISOLATE(type) || character == 0x200E || character == 0x200F;
    line.characters += is_mark ? kNoRoom : character;
  }
  for (std::size_t i = 0; i < input.size(); ++i)
    line.places.push_back({static_cast<std::size_t>(places[i]), levels[i] % 2 != 0});
  return line;
}

std::string displayed_paragraph(std::u32string_view rest, float wrap_width) {
  FriBidiParType direction = FRIBIDI_PAR_ON;
  std::string whole = drawable(reordered(rest, direction).characters);
  if (wrap_width <= 0 || ImGui::CalcTextSize(whole.c_str()).x <= wrap_width) return whole;
  std::vector<std::string> lines;
  while (!rest.empty()) {
    std::string line;
    std::size_t taken = 0;
    while (taken < rest.size()) {
      const std::size_t end = std::min(rest.find(U' ', taken + 1), rest.size());
      std::string longer = drawable(reordered(rest.substr(0, end), direction).characters);
      if (taken > 0 && ImGui::CalcTextSize(longer.c_str()).x > wrap_width) break;
      line = std::move(longer);
      taken = end;
    }
    lines.push_back(std::move(line));
    rest.remove_prefix(std::min(taken + 1, rest.size()));
  }
  return join(lines, "\n");
}

std::string with_glyphs(std::string_view text) {
  std::string coded = to_imgui_text(text);
  compat::need_glyphs(coded);
  return coded;
}

}  // namespace

std::string displayed(std::string_view text, float wrap_width) {
  if (is_plain_ascii(text)) return std::string(text);
  if (!has_right_to_left(text)) return with_glyphs(text);
  std::vector<std::string> paragraphs;
  for (const std::string_view paragraph : split(text, '\n'))
    paragraphs.push_back(displayed_paragraph(code_points(paragraph), wrap_width));
  return join(paragraphs, "\n");
}

ImVec2 text_size(std::string_view text, float wrap_width) {
  return ImGui::CalcTextSize(displayed(text, wrap_width).c_str(), nullptr, false, wrap_width);
}

bool has_right_to_left(std::string_view text) {
  return !is_plain_ascii(text) && std::ranges::any_of(code_points(text), [](char32_t character) {
    return FRIBIDI_IS_RTL(fribidi_get_bidi_type(character));
  });
}

VisualLine visual_line(std::u32string_view logical) {
  FriBidiParType direction = FRIBIDI_PAR_ON;
  return reordered(logical, direction);
}

std::string drawable(std::u32string_view visual) {
  std::u32string shown(visual);
  std::erase(shown, kNoRoom);
  return with_glyphs(utf8_of(shown));
}

}  // namespace gridwright::editor
