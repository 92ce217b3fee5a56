#include <fmt/core.h>

#include <algorithm>

#include "app/editor/canvas/canvas.hpp"
#include "app/editor/model/placing.hpp"
#include "engine/render/terrain.hpp"
#include "engine/rules/collision.hpp"

namespace gridwright::editor {
namespace {

constexpr ImU32 kSelected = IM_COL32(110, 175, 255, 255);
constexpr ImU32 kPreviewed = IM_COL32(255, 190, 60, 255);  ///< Not white, which a pale floor would swallow.
constexpr ImU32 kErased = IM_COL32(255, 96, 96, 255);

void draw_vertices(const Ui& ui, const BoardView& view, const Level& level) {
  const Selection& selection = ui.document().selection();
  if (selection.size() != 1 || ui.editor.toolbox.tool().id != "vertices") return;
  const auto [cell, index] = selection.front();
  const std::vector<Vec2> handles =
      vertex_handles(ui.document().resolver().resolve(level.board.at(cell)).at(index), cell);
  for (std::size_t i = 0; i < handles.size(); ++i) {
    view.list->AddCircleFilled(view.at((handles[i] + handles[(i + 1) % handles.size()]) * 0.5), ui.px(3), kSelected);
    view.list->AddCircleFilled(view.at(handles[i]), ui.px(6), IM_COL32_BLACK);
    view.list->AddCircleFilled(view.at(handles[i]), ui.px(4.5F), IM_COL32_WHITE);
  }
}

void draw_mirror_axes(const Ui& ui, const BoardView& view) {
  const ToolOptions& options = ui.editor.toolbox.options();
  const double width = ui.document().level().size().width;
  const double height = ui.document().level().size().height;
  const auto axis = [&](Vec2 from, Vec2 to) {
    view.list->AddLine(view.at(from), view.at(to), IM_COL32(255, 130, 220, 220), ui.px(2));
  };
  if (options.mirror_left_right) axis({width / 2, -0.3}, {width / 2, height + 0.3});
  if (options.mirror_top_bottom) axis({-0.3, height / 2}, {width + 0.3, height / 2});
}

constexpr float kGhostOpacity = 0.62F;

void draw_ghost_tiles(Ui& ui, const BoardView& view, const Level& result, Box shown) {
  const std::vector<DecorationLayer>& layers = ui.document().level().decoration;
  for (std::size_t i = 0; i < result.decoration.size(); ++i) {
    const TileGrid& tiles = result.decoration[i].tiles;
    DecorationLayer added = result.decoration[i];
    added.name = "\nghost";
    added.tiles = {};
    tiles.each_difference(i < layers.size() ? layers[i].tiles : TileGrid(),
                          [&](Cell cell) { added.tiles.set(cell, tiles.at(cell)); });
    view.draw(ui.scene.decoration(added, result.size(), shown), {}, kGhostOpacity);
  }
}

/// What a click would do, seen through.
void draw_ghost(Ui& ui, const BoardView& view, const Level& result) {
  const Board& board = ui.document().level().board;
  if (result.size() != board.size() || view.zoom < kLeastDetailedZoom) return;
  const Box shown = view.visible(board.size());
  draw_ghost_tiles(ui, view, result, shown);
  std::vector<Cell> cells;
  result.board.each_difference(board, [&](Cell cell) {
    if (shown.including(cell) != shown) return;
    cells.push_back(cell);
    for (const Offset way : kMaskNeighbours) {
      if (ui.scene.depends_on_place(result.board.at(cell + way))) cells.push_back(cell + way);
    }
  });
  std::ranges::sort(cells, reads_before);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  std::vector<DrawList> before;
  before.reserve(cells.size());
  ui.scene.look_at(board);
  for (const Cell cell : cells) before.push_back(ui.scene.art(cell, board.at(cell)).items());
  ui.scene.look_at(result.board, true);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Cell cell = cells[i];
    const DrawList items = ui.scene.art(cell, result.board.at(cell)).items();
    const bool is_neighbour = result.board.at(cell).identity() == board.at(cell).identity();
    if (is_neighbour && std::ranges::equal(items, before[i], {}, &DrawItem::sprite, &DrawItem::sprite)) continue;
    if (items.empty()) view.fill({cell, cell}, with_alpha(ui.theme.canvas, 160));
    view.draw(items, cell, kGhostOpacity);
  }
  ui.scene.look_at(board);
}

void draw_tile_ghost(Ui& ui, const BoardView& view, const DecorationLayer& tiles) {
  if (view.zoom < kLeastDetailedZoom) return;
  const Size board = ui.document().level().size();
  const Box shown = view.visible(board);
  view.draw(ui.editor.textures.painter().draw_decoration(tiles, board, shown.first, shown.last), {}, 0.8F);
}

}  // namespace

void Canvas::draw_selection(Ui& ui, const BoardView& view) {
  const Document& document = ui.document();
  if (std::exchange(selected_.revision, document.selection_revision()) != document.selection_revision()) {
    selected_.cells.clear();
    for (const Spot spot : document.selection()) {
      if (selected_.cells.empty() || selected_.cells.back() != spot.cell) selected_.cells.push_back(spot.cell);
    }
    const auto anchors = static_cast<std::ptrdiff_t>(selected_.cells.size());
    for (const auto& [spot, piece] : document.index().entries()) {
      if (!piece->has<Footprint>() || !document.is_selected(spot)) continue;
      for (const Cell cell : cells_under(document, spot)) selected_.cells.push_back(cell);
    }
    std::sort(selected_.cells.begin() + anchors, selected_.cells.end(), reads_before);
    std::inplace_merge(selected_.cells.begin(), selected_.cells.begin() + anchors, selected_.cells.end(), reads_before);
    selected_.cells.erase(std::unique(selected_.cells.begin(), selected_.cells.end()), selected_.cells.end());
  }
  view.highlight(selected_.cells, document.level().size(),
                 with_alpha(kSelected, view.zoom < kLeastDetailedZoom ? 130 : 45), kSelected, ui.px(2));
}

void Canvas::draw_preview(Ui& ui, const BoardView& view) {
  const Toolbox& toolbox = ui.editor.toolbox;
  const Outcome& preview = toolbox.preview();
  const bool is_shown_done = toolbox.is_pressed() || toolbox.options().stamp;
  const Level& level = preview.level && is_shown_done ? *preview.level : ui.document().level();
  if (preview.level && !is_shown_done && !toolbox.tool().follows_point) draw_ghost(ui, view, *preview.level);
  if (preview.tiles && !is_shown_done) draw_tile_ghost(ui, view, *preview.tiles);
  if (std::exchange(previewed_.revision, toolbox.preview_revision()) != toolbox.preview_revision()) {
    previewed_.cells = preview.cells;
    std::ranges::sort(previewed_.cells, reads_before);
    previewed_.cells.erase(std::unique(previewed_.cells.begin(), previewed_.cells.end()), previewed_.cells.end());
  }
  const ImU32 colour = preview.kind == Outcome::Kind::erases ? kErased : kPreviewed;
  view.highlight(previewed_.cells, level.size(), with_alpha(colour, view.zoom < kLeastDetailedZoom ? 90 : 22),
                 with_alpha(colour, 220), ui.px(1.5F));
  draw_mirror_axes(ui, view);
  draw_vertices(ui, view, level);
  if (preview.arrow)
    view.arrow(view.centre(preview.arrow->first), view.centre(preview.arrow->second),
               preview.label.empty() ? kErased : kSelected, ui.px(3), 0.15F);
  if (!preview.hint.empty())
    view.label(ImGui::GetMousePos() + ImVec2(ui.px(16), ui.px(18)), preview.hint, IM_COL32_WHITE, {0, 0});
}

void draw_resize_preview(Ui& ui, const BoardView& view, const ResizePlan& plan) {
  const Size old = ui.document().level().size();
  const Cell corner = Cell{} + -plan.shift(old);
  const Box kept{corner, corner + Offset{plan.size.width - 1, plan.size.height - 1}};
  const Box was{{}, {old.width - 1, old.height - 1}};
  const auto shade_outside = [&](Box box, Box hole, ImU32 colour) {
    const int top = std::max(box.first.y, hole.first.y);
    const int bottom = std::min(box.last.y, hole.last.y);
    for (const Box part :
         {Box{box.first, {box.last.x, top - 1}}, Box{{box.first.x, bottom + 1}, box.last},
          Box{{box.first.x, top}, {hole.first.x - 1, bottom}}, Box{{hole.last.x + 1, top}, {box.last.x, bottom}}}) {
      if (part.size().width > 0 && part.size().height > 0) view.fill(part, colour);
    }
  };
  shade_outside(was, kept, with_alpha(kErased, 140));
  shade_outside(kept, was, IM_COL32(95, 208, 138, 110));
  view.frame(kept, kPreviewed, ui.px(2));
  view.label(view.corner(kept.first), fmt::format("{} x {}", plan.size.width, plan.size.height), IM_COL32_WHITE,
             {0, 1.2F});
}

}  // namespace gridwright::editor
