#include "app/editor/rules/completion_list.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/editor/ui/controls.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kShownCompletions = 7;

void draw_completion(Ui& ui, std::size_t index, float side) {
  RuleEditor& editor = ui.tab().rules.editor;
  const Completion& item = editor.completions()[index];
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  if (list_row(ui, "completion:" + item.text, "", item.help.empty() ? "Click to put it in." : item.help,
               index == editor.chosen(), 0, {0, side}))
    ui.later([&editor, index] { editor.complete(index); });
  if (const Piece* piece = item.prefab.empty() ? nullptr : ui.document().resolver().prefab(item.prefab))
    draw_piece_at(ui, *piece, corner, side);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float top = std::floor((side - ImGui::GetFontSize()) / 2);
  const float kind = width - text_size(item.kind).x;
  list.AddText(corner + ImVec2(side + ui.px(6), top), ImGui::GetColorU32(ImGuiCol_Text),
               displayed(cut_to_width(item.text, kind - side - ui.px(12))).c_str());
  list.AddText(corner + ImVec2(kind, top), ui.theme.faint, item.kind.c_str());
}

}  // namespace

bool draw_completions(Ui& ui, ImVec2 word, float line_height) {
  const RuleEditor& editor = ui.tab().rules.editor;
  const std::size_t count = editor.completions().size();
  if (count == 0) return false;
  const std::size_t shown = std::min(count, kShownCompletions);
  const std::size_t first = std::min(editor.chosen() - std::min(editor.chosen(), shown / 2), count - shown);
  const ImGuiStyle& style = ImGui::GetStyle();
  const float side = std::floor(ui.px(20));
  const ImVec2 size(ui.px(300), static_cast<float>(shown) * (side + style.ItemSpacing.y) + ImGui::GetFontSize() +
                                    2 * style.WindowPadding.y);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool fits_below = word.y + line_height + size.y <= screen.y;
  ImGui::SetNextWindowPos({std::max(0.0F, std::min(word.x - side - ui.px(16), screen.x - size.x)),
                           fits_below ? word.y + line_height : word.y - size.y});
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_PopupBg));
  ImGui::Begin("completions", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoScrollWithMouse);
  for (std::size_t i = first; i < first + shown; ++i) draw_completion(ui, i, side);
  const std::string& help = editor.completions()[editor.chosen()].help;
  const std::string place = count > shown ? fmt::format("{} of {}. ", editor.chosen() + 1, count) : "";
  text(cut_to_width(place + (help.empty() ? "Tab puts it in." : help), ImGui::GetContentRegionAvail().x),
       ui.theme.faint);
  const bool is_hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  ImGui::End();
  ImGui::PopStyleColor();
  return is_hovered;
}

}  // namespace gridwright::editor
