#include "app/editor/ui/field_text.hpp"

#include <algorithm>

#include "app/editor/platform/imgui_text.hpp"
#include "app/editor/ui/display_text.hpp"

namespace gridwright::editor {

void draw_right_to_left_field(const std::string& text, const FieldCursor* cursor, ImVec2 first, ImVec2 last) {
  const VisualLine line = visual_line(code_points(from_imgui_text(text)));
  if (line.places.empty()) return;
  std::vector<float> edges{0};
  for (const char32_t& character : line.characters)
    edges.push_back(
        edges.back() +
        ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, drawable({&character, 1}).c_str()).x);
  const auto characters_before = [&](int bytes) {
    return std::min(line.places.size(),
                    code_points(std::string_view(text).substr(0, static_cast<std::size_t>(bytes))).size());
  };
  // The cursor is where the character before it ends, or else where the first begins.
  const std::size_t before = cursor != nullptr ? characters_before(cursor->at) : 0;
  const VisualLine::Place beside = line.places[before > 0 ? before - 1 : 0];
  const float cursor_x = edges[beside.index + ((before > 0) != beside.is_reversed ? 1 : 0)];

  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float room = last.x - first.x - 2 * padding.x;
  const float scroll = std::clamp(cursor_x - room / 2, 0.0F, std::max(0.0F, edges.back() - room));
  const float left = first.x + padding.x - scroll;
  const float top = first.y + padding.y;
  const float bottom = top + ImGui::GetFontSize();
  const ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(first, last, true);
  if (cursor != nullptr) {
    const std::size_t end = characters_before(std::max(cursor->selection_start, cursor->selection_end));
    for (std::size_t i = characters_before(std::min(cursor->selection_start, cursor->selection_end)); i < end; ++i) {
      const std::size_t index = line.places[i].index;
      list.AddRectFilled({left + edges[index], top}, {left + edges[index + 1], bottom},
                         ImGui::GetColorU32(ImGuiCol_TextSelectedBg));
    }
    list.AddLine({left + cursor_x, top}, {left + cursor_x, bottom}, colour);
  }
  list.AddText({left, top}, colour, drawable(line.characters).c_str());
  list.PopClipRect();
}

}  // namespace gridwright::editor
