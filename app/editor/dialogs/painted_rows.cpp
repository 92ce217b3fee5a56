#include "app/editor/dialogs/painted_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/editor/ui/board_view.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

constexpr float kLargestPaintedCell = 104;

/// How the pieces of one cell share its square: each is seen whole, and can be clicked.
struct CellShares {
  ImVec2 corner;
  float side;
  std::size_t count;

  std::size_t columns() const {
    return static_cast<std::size_t>(std::ceil(std::sqrt(std::max<std::size_t>(count, 1))));
  }
  float share() const { return std::floor(side / static_cast<float>(columns())); }
  ImVec2 corner_of(std::size_t place) const {
    const std::size_t rows = (count + columns() - 1) / columns();
    const std::size_t row = place / columns();
    const float margin = (side - share() * static_cast<float>(rows)) / 2;
    return corner + ImVec2(static_cast<float>(place % columns()) * share(), margin + static_cast<float>(row) * share());
  }
  std::size_t nearest(ImVec2 point) const {
    const auto distance = [&](std::size_t place) {
      const ImVec2 gap = corner_of(place) + ImVec2(share(), share()) * 0.5F - point;
      return std::hypot(gap.x, gap.y);
    };
    std::size_t best = 0;
    for (std::size_t place = 1; place < count; ++place) {
      if (distance(place) < distance(best)) best = place;
    }
    return best;
  }
};

void draw_painted_piece(Ui& ui, const RulePainter& painter, const PaintedPiece& piece, ImVec2 corner, float side) {
  const RuleBrush* brush = painter.find_brush(piece.name);
  const float margin = std::floor(side * 0.08F);
  draw_rule_brush(ui, brush, corner + ImVec2(margin, margin), side - 2 * margin);
  const BoardView view{ImGui::GetWindowDrawList(), &ui.atlas, corner, side};
  const float thickness = std::max(ui.px(2), side / 22);
  const PaintedMark mark = painter.painting.mark_in_force(piece);
  if (brush == nullptr || brush->kind != RuleBrush::Kind::prefab)
    view.label(view.at({0.5, 0}), cut_to_width(piece.name, side), IM_COL32_WHITE, {0.5F, 0});
  if (const std::optional<Facing> arrow = arrow_of(mark, painter.painting.drawn_direction())) {
    const Offset way = offset_of(*arrow);
    view.arrow(view.at({0.5 - way.x * 0.05, 0.5 - way.y * 0.05}), view.at({0.5 + way.x * 0.5, 0.5 + way.y * 0.5}),
               ui.theme.star, thickness, 0);
  } else if (mark == PaintedMark::absent) {
    view.list->AddCircle(view.at({0.5, 0.5}), side * 0.42F, ui.theme.bad, 32, thickness);
    view.list->AddLine(view.at({0.2, 0.2}), view.at({0.8, 0.8}), ui.theme.bad, thickness);
  } else if (mark != PaintedMark::none) {
    view.label(view.at({0.5, 1}), mark == PaintedMark::action ? cut_to_width(piece.action, side) : icon::kPause,
               ui.theme.star, {0.5F, 1});
  }
}

std::string painted_cell_tip(const PaintedCell& cell, bool is_before) {
  if (cell.empty()) {
    return is_before ? "Empty, so any cell will do. Click to paint."
                     : "Empty, so whatever is painted in this cell before is taken away. Click to paint.";
  }
  std::vector<std::string> names;
  names.reserve(cell.size());
  for (const PaintedPiece& piece : cell) names.push_back((piece.mark == PaintedMark::absent ? "no " : "") + piece.name);
  return as_line(join(names, ", ")) + "\nClick to paint. Right-click a piece to erase it.";
}

void draw_painted_cell(Ui& ui, RulePainter& painter, bool is_before, std::size_t number, ImVec2 corner, float side) {
  PaintedCell& cell = (is_before ? painter.painting.before : painter.painting.after).at(number);
  ImGui::SetCursorScreenPos(corner);
  const bool is_clicked = hot_area(ui, fmt::format("paint:{}:{}", is_before ? "before" : "after", number + 1),
                                   painted_cell_tip(cell, is_before), {side, side});
  const std::size_t pointed = CellShares{corner, side, cell.size()}.nearest(ImGui::GetIO().MousePos);
  if (is_clicked) painter.paint(cell, pointed);
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) RulePainter::erase(cell, pointed);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 end = corner + ImVec2(side, side);
  list.AddRectFilled(corner, end, ImGui::GetColorU32(ImGuiCol_FrameBg), ui.px(4));
  list.AddRect(corner, end, ImGui::IsItemHovered() ? ui.theme.accent : with_alpha(ui.theme.faint, 110), ui.px(4));
  const CellShares shares{corner, side, cell.size()};
  for (std::size_t place = 0; place < cell.size(); ++place)
    draw_painted_piece(ui, painter, cell[place], shares.corner_of(place), shares.share());
  if (!is_before && painter.painting.is_taken_back())
    list.AddRectFilled(corner, end, with_alpha(ui.theme.canvas, 190), ui.px(4));
}

void draw_row_caption(const Ui& ui, const std::string& words, ImVec2 middle) {
  const ImVec2 corner = middle - text_size(words) * 0.5F;
  ImGui::GetWindowDrawList()->AddText({std::floor(corner.x), std::floor(corner.y)}, ui.theme.faint, words.c_str());
}

}  // namespace

const char* arrow_icon(Facing way) {
  return std::array{icon::kUp, icon::kDown, icon::kBack, icon::kForward}.at(static_cast<std::size_t>(way));
}

void draw_rule_brush(Ui& ui, const RuleBrush* brush, ImVec2 corner, float side) {
  const Piece* piece = brush == nullptr ? nullptr : ui.document().resolver().prefab(brush->picture);
  if (piece != nullptr) draw_piece_at(ui, *piece, corner, side);
  if (piece == nullptr || brush->kind != RuleBrush::Kind::prefab)
    ImGui::GetWindowDrawList()->AddRect(corner, corner + ImVec2(side, side), ui.theme.accent, ui.px(3), 0, ui.px(1.5F));
}

void draw_painted_rows(Ui& ui, RulePainter& painter, ImVec2 size) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, ui.theme.canvas, ui.px(6));
  const Offset way = offset_of(painter.painting.drawn_direction());
  const bool is_column = way.x == 0;
  const ImVec2 along(static_cast<float>(way.x), static_cast<float>(way.y));
  const ImVec2 across = is_column ? ImVec2(1, 0) : ImVec2(0, 1);
  // The captions go at the left of rows, and above columns.
  const ImVec2 caption = is_column ? ImVec2(0, ui.px(24)) : ImVec2(ui.px(60), 0);
  const ImVec2 middle = corner + (size + caption) * 0.5F;
  const auto count = static_cast<float>(painter.painting.before.size());
  const float length = (is_column ? size.y - caption.y : size.x - caption.x) - ui.px(16);
  const float pitch = std::floor(std::clamp(length / count, ui.px(12), ui.px(kLargestPaintedCell)));
  const float side = pitch - ui.px(4);

  ImGui::BeginGroup();
  for (const bool is_before : {true, false}) {
    const ImVec2 row_middle = middle + across * ((is_before ? -1.0F : 1.0F) * (pitch / 2 + ui.px(16)));
    const ImVec2 start = row_middle - (is_column ? ImVec2(0, 1) : ImVec2(1, 0)) * (pitch * count / 2);
    draw_row_caption(ui, is_before ? "Before" : "After", start - caption * 0.5F);
    for (std::size_t i = 0; i < painter.painting.before.size(); ++i) {
      const ImVec2 at = row_middle + along * (pitch * (static_cast<float>(i) - (count - 1) / 2));
      draw_painted_cell(ui, painter, is_before, i, {std::floor(at.x - side / 2), std::floor(at.y - side / 2)}, side);
    }
  }
  draw_row_caption(ui, arrow_icon(is_column ? Facing::right : Facing::down), middle);
  ImGui::SetCursorScreenPos(corner);
  ImGui::Dummy(size);
  ImGui::EndGroup();
}

}  // namespace gridwright::editor
