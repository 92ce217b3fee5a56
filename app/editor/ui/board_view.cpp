#include "app/editor/ui/board_view.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/ui/display_text.hpp"

namespace gridwright::editor {
namespace {

constexpr ImU32 kEdge = IM_COL32(12, 14, 20, 190);

void fill_polygon(ImDrawList& list, const std::vector<Vec2>& polygon, const std::vector<ImVec2>& points, ImU32 colour) {
  const std::vector<std::size_t> triangles = triangulate(polygon);
  const auto count = static_cast<int>(triangles.size());
  list.PrimReserve(count, count);
  for (const std::size_t index : triangles) list.PrimVtx(points[index], ImGui::GetFontTexUvWhitePixel(), colour);
  // A thin line of the same colour smooths the edge.
  list.AddPolyline(points.data(), static_cast<int>(points.size()), colour, ImDrawFlags_Closed, 1.0F);
}

}  // namespace

Box BoardView::visible(Size board) const {
  const Vec2 first = point(list->GetClipRectMin());
  const Vec2 last = point(list->GetClipRectMax());
  const auto whole = [](double value, int low, int high) {
    return static_cast<int>(std::clamp<double>(std::floor(value), low, high));
  };
  return {{whole(first.x, 0, board.width), whole(first.y, 0, board.height)},
          {whole(last.x, -1, board.width - 1), whole(last.y, -1, board.height - 1)}};
}

void BoardView::draw(const DrawItem& item, Cell cell, float opacity, Vec2 shift) const {
  const Vec2 base = Vec2{static_cast<double>(cell.x), static_cast<double>(cell.y)} + shift;
  const ImU32 colour =
      with_alpha(to_imgui(item.colour), static_cast<unsigned>(static_cast<float>(item.colour.alpha) * opacity));
  if (item.sprite) {
    constexpr double kLeastSmoothPixels = 96;
    const bool is_smooth = item.sprite->size.width >= kLeastSmoothPixels && pixels_per_cell(item) >= kLeastSmoothPixels;
    const auto& [texture, first, last] = atlas->find(item.sprite, is_smooth);
    list->AddImageQuad(texture, at(base + item.place({0, 0})), at(base + item.place({1, 0})),
                       at(base + item.place({1, 1})), at(base + item.place({0, 1})), first, {last.x, first.y}, last,
                       {first.x, last.y}, colour);
    return;
  }
  if (item.points.size() < 2) return;
  std::vector<ImVec2> points;
  points.reserve(item.points.size());
  for (const Vec2 vertex : item.points) points.push_back(at(base + vertex));
  if (item.line_width == 0) return fill_polygon(*list, item.points, points, colour);
  list->AddPolyline(points.data(), static_cast<int>(points.size()), colour, ImDrawFlags_None,
                    static_cast<float>(item.line_width) * zoom);
}

void BoardView::draw(const DrawList& items, Cell cell, float opacity) const {
  for (const DrawItem& item : items) draw(item, cell, opacity);
}

void BoardView::frame(Box box, ImU32 colour, float thickness) const {
  list->AddRect(corner(box.first), corner(box.last + Offset{1, 1}), colour, 0, ImDrawFlags_None, thickness);
}

void BoardView::highlight(const std::vector<Cell>& cells, Size board, ImU32 tint, ImU32 line, float thickness) const {
  const Box shown = visible(board);
  const auto find = [&](Cell cell) { return std::ranges::lower_bound(cells, cell, reads_before); };
  const ImVec2 half(thickness / 2, thickness / 2);
  const auto edge = [&](Cell from, Cell to) { list->AddRectFilled(corner(from) - half, corner(to) + half, line); };
  // The top or bottom edge of a run, wherever the next row has no cell.
  const auto horizontal_edge = [&](Box run, int neighbour_row, int y) {
    int x = run.first.x;
    for (auto other = find({x, neighbour_row});
         other != cells.end() && other->y == neighbour_row && other->x <= run.last.x; ++other) {
      if (other->x > x) edge({x, y}, {other->x, y});
      x = other->x + 1;
    }
    if (x <= run.last.x) edge({x, y}, {run.last.x + 1, y});
  };
  for (int y = shown.first.y; y <= shown.last.y; ++y) {
    for (auto cell = find({shown.first.x - 1, y}); cell != cells.end() && cell->y == y && cell->x <= shown.last.x;) {
      Box run{*cell, *cell};
      while (++cell != cells.end() && *cell == run.last + kRight && run.last.x <= shown.last.x) run.last = *cell;
      fill(run, tint);
      if (zoom < 4) continue;
      edge(run.first, run.first + kDown);
      edge(run.last + kRight, run.last + Offset{1, 1});
      horizontal_edge(run, y - 1, y);
      horizontal_edge(run, y + 1, y + 1);
    }
  }
}

void BoardView::arrow(ImVec2 from, ImVec2 to, ImU32 colour, float thickness, float inset, bool dashed) const {
  const float length = std::hypot(to.x - from.x, to.y - from.y);
  const ImVec2 low = list->GetClipRectMin();
  const ImVec2 high = list->GetClipRectMax();
  if (length < 1 || std::max(from.x, to.x) < low.x || std::min(from.x, to.x) > high.x ||
      std::max(from.y, to.y) < low.y || std::min(from.y, to.y) > high.y)
    return;
  const ImVec2 along = (to - from) * (1 / length);
  const ImVec2 across(-along.y, along.x);
  const float gap = std::min(inset * zoom, length * 0.3F);
  const float head = std::min(thickness * 4.5F, length * 0.5F);
  const ImVec2 tip = to - along * gap;
  const ImVec2 neck = tip - along * head;
  const float shaft = length - 2 * gap - head;
  const float dash = dashed ? std::max(thickness * 3.5F, shaft / 400) : shaft + 1;
  for (const auto& [shade, extra] :
       {std::pair(with_alpha(kEdge, (colour >> IM_COL32_A_SHIFT) * 3 / 4), 2.0F), std::pair(colour, 0.0F)}) {
    for (int i = 0; static_cast<float>(i) * 1.7F * dash < shaft; ++i) {
      const float start = static_cast<float>(i) * 1.7F * dash;
      list->AddLine(from + along * (gap + start), from + along * (gap + std::min(start + dash, shaft)), shade,
                    thickness + extra);
    }
    const float wing = head * 0.5F + extra;
    const ImVec2 back = neck - along * (extra / 2);
    list->AddTriangleFilled(tip + along * extra, back + across * wing, back - across * wing, shade);
  }
}

void BoardView::label(ImVec2 place, const std::string& words, ImU32 colour, ImVec2 anchor) const {
  const ImVec2 padding(ImGui::GetFontSize() * 0.3F, 1);
  const ImVec2 size = text_size(words) + padding * 2;
  const ImVec2 first(std::floor(place.x - size.x * anchor.x), std::floor(place.y - size.y * anchor.y));
  list->AddRectFilled(first, first + size, kEdge, 4);
  list->AddText(first + padding, colour, displayed(words).c_str());
}

}  // namespace gridwright::editor
