#include <algorithm>

#include "app/editor/canvas/canvas.hpp"

namespace gridwright::editor {

std::optional<std::pair<ImVec2, ImVec2>> Canvas::minimap_place(const Ui& ui, const BoardView& view, Size board) {
  constexpr int kShortestSideForMinimap = 24;
  const int longest = std::max(board.width, board.height);
  if (longest < kShortestSideForMinimap || view.visible(board).size() == board) return std::nullopt;
  const float per_cell = ui.px(150) / static_cast<float>(longest);
  const ImVec2 last = view.list->GetClipRectMax() - ImVec2(ui.px(10), ui.px(10));
  return std::pair(last - ImVec2(static_cast<float>(board.width), static_cast<float>(board.height)) * per_cell, last);
}

void Canvas::draw_minimap(Ui& ui, const BoardView& view, const Level& level) {
  const auto place = minimap_place(ui, view, level.size());
  if (!place) return;
  const auto [first, last] = *place;
  const BoardView small{view.list, view.atlas, first, (last.x - first.x) / static_cast<float>(level.size().width)};
  const ImVec2 margin(ui.px(3), ui.px(3));
  view.list->AddRectFilled(first - margin, last + margin, ImGui::GetColorU32(ImGuiCol_Border), ui.px(3));
  view.list->AddRectFilled(first, last, ui.theme.canvas);
  view.list->PushClipRect(first, last, true);
  miniature_.draw(small, level, shown_board(ui, level), ui.scene);
  view.list->PopClipRect();
  if (const Box shown = view.visible(level.size()); shown.size().width > 0 && shown.size().height > 0)
    small.frame(shown, IM_COL32(255, 210, 77, 255), ui.px(1.5F));
  if (is_in_minimap_) ui.tab().camera.look_at(small.point(ImGui::GetMousePos()));
  if (ui.is_reporting) ui.report.set("minimap", Value::list({first.x, first.y, small.zoom}));
}

}  // namespace gridwright::editor
