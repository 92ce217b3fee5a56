#include <algorithm>

#include "app/editor/canvas/canvas.hpp"
#include "app/editor/solving/proof.hpp"
#include "engine/rules/bodies.hpp"

namespace gridwright::editor {
namespace {

void draw_grid(const BoardView& view, Size board) {
  const Box shown = view.visible(board);
  const Cell end = shown.last + Offset{1, 1};
  constexpr ImU32 kLine = IM_COL32(128, 140, 160, 56);
  for (int x = shown.first.x; x <= end.x; ++x)
    view.list->AddRectFilled(view.corner({x, shown.first.y}), view.corner({x, end.y}) + ImVec2(1, 0), kLine);
  for (int y = shown.first.y; y <= end.y; ++y)
    view.list->AddRectFilled(view.corner({shown.first.x, y}), view.corner({end.x, y}) + ImVec2(0, 1), kLine);
}

/// Along the board's top and left edges, or the canvas's where those are out of view.
void draw_coordinates(const Ui& ui, const BoardView& view, Size board) {
  int step = 1;
  for (const int wider : {2, 5, 10, 20, 50, 100, 200})
    step = view.zoom * static_cast<float>(step) < ui.px(30) ? wider : step;
  const Box shown = view.visible(board);
  const ImVec2 edge = view.list->GetClipRectMin() + ImVec2(ui.px(34), ui.px(21));
  for (int x = shown.first.x / step * step; x <= shown.last.x; x += step) {
    view.label({view.centre({x, 0}).x, std::max(view.origin.y - 3, edge.y)}, std::to_string(x), IM_COL32_WHITE,
               {0.5F, 1});
  }
  for (int y = shown.first.y / step * step; y <= shown.last.y; y += step) {
    view.label({std::max(view.origin.x - 3, edge.x), view.centre({0, y}).y}, std::to_string(y), IM_COL32_WHITE,
               {1, 0.5F});
  }
}

bool is_under_crate(const Ui& ui, Cell cell) {
  if (const PlaySession* play = ui.tab().play.get()) {
    bool found = false;
    const World& world = play->state().world();
    each_covering(world, cell, [&](Entity entity) {
      found = found || (world.has<Footprint>(entity) && world.has<Blocking>(entity));
    });
    return found;
  }
  const std::optional<Spot> wide = ui.document().index().reaching_over(cell);
  return wide && ui.document().piece(*wide).has<Blocking>();
}

void draw_cell_facts(Ui& ui, const BoardView& view, const Level& level) {
  const std::set<std::string>& on = ui.editor.settings.overlays;
  const bool blocking = on.contains("blocking");
  const bool cost = on.contains("cost");
  const bool damage = on.contains("damage");
  if (!blocking && !cost && !damage) return;
  const bool has_room = view.zoom >= ui.px(26);
  std::vector<Cell> blocked;
  for (const Cell cell : box_cells(view.visible(level.size()), level.size(), true)) {
    const CellArt& art = shown_art(ui, level, cell);
    if (blocking && (art.blocking || is_under_crate(ui, cell))) blocked.push_back(cell);
    if (cost && art.penalties.score != 0 && !art.blocking) {
      view.fill({cell, cell}, IM_COL32(255, 196, 64, std::clamp<std::int64_t>(art.penalties.score * 22, 22, 150)));
      if (has_room)
        view.label(view.corner(cell) + ImVec2(2, 2), std::to_string(art.penalties.score), IM_COL32(255, 214, 120, 255),
                   {0, 0});
    }
    if (damage && (art.penalties.health > 0 || art.penalties.lethal)) {
      view.fill({cell, cell}, IM_COL32(255, 50, 50, art.penalties.lethal ? 120 : 70));
      if (has_room)
        view.label(view.corner(cell + kDown) + ImVec2(2, -2),
                   art.penalties.lethal ? "kills" : "-" + std::to_string(art.penalties.health),
                   IM_COL32(255, 170, 170, 255), {0, 1});
    }
  }
  view.highlight(blocked, level.size(), IM_COL32(200, 70, 255, 64), IM_COL32(215, 120, 255, 255), ui.px(1.5F));
}

void draw_links(Ui& ui, const BoardView& view) {
  const Document& document = ui.document();
  const Layers& layers = ui.editor.toolbox.options().layers;
  const Painter& painter = ui.editor.textures.painter();
  const bool is_linking = ui.editor.toolbox.tool().id == "link";
  for (const Arrow& arrow : document.index().arrows()) {
    const Piece& from = document.piece(arrow.from);
    const Piece& to = document.piece(arrow.to);
    if (!layers.shows(from) || !layers.shows(to)) continue;
    const bool is_by_name = arrow.role != nullptr;
    const auto is_bypassed = [&](Spot end) {
      return arrow.role->is_bypassed([&](Cell cell) { return std::span(document.pieces_at(cell)); }, end.cell);
    };
    if (is_by_name && arrow.role->is_bypassed != nullptr && (is_bypassed(arrow.from) || is_bypassed(arrow.to)))
      continue;
    // The end that names no pair has no group of its own until its link is completed.
    const std::optional<std::string> group = painter.group_of(from.links.empty() && !is_by_name ? to : from);
    const bool is_of_interest = is_linking || document.is_selected(arrow.from) || document.is_selected(arrow.to) ||
                                ui.hovered_cell == arrow.from.cell || ui.hovered_cell == arrow.to.cell;
    const ImU32 colour = group ? to_imgui(painter.colour_of(*group)) : IM_COL32(255, 150, 130, 255);
    view.arrow(view.centre(arrow.from.cell), view.centre(arrow.to.cell), with_alpha(colour, is_of_interest ? 255 : 205),
               ui.px(is_of_interest ? 2.75F : 1.75F), 0.38F, is_by_name);
  }
}

void draw_routes(const Ui& ui, const BoardView& view) {
  for (const Route& route : ui.tab().review.routes) {
    const ImU32 colour = route.is_chase ? IM_COL32(255, 120, 170, 230) : IM_COL32(255, 176, 80, 230);
    std::set<std::array<int, 4>> drawn;  // A patrol goes over the same ground again and again.
    for (std::size_t i = 1; i < route.cells.size(); ++i) {
      const auto [a, b] = std::minmax(route.cells[i - 1], route.cells[i], reads_before);
      if (!drawn.insert({a.x, a.y, b.x, b.y}).second) continue;
      view.list->AddLine(view.centre(a), view.centre(b), colour, ui.px(2.5F));
      for (const Cell end : {a, b})
        view.list->AddCircleFilled(view.centre(end), std::min(ui.px(4), view.zoom / 4), colour);
    }
  }
}

void draw_reach(Ui& ui, const BoardView& view, Size board) {
  const ImVec2 foot(view.list->GetClipRectMin().x + ui.px(8), view.list->GetClipRectMax().y - ui.px(8));
  // Whether the exit can be reached is most of a verdict.
  if (ui.tab().findings->is_hidden())
    return view.label(foot, "Reach is hidden with the verdicts. Solve shows it.", IM_COL32_WHITE, {0, 1});
  const std::optional<Reach>& reach = ui.tab().review.reach;
  if (!reach || reach->cells.size() != board.area()) return;
  std::vector<Cell> cells = box_cells(view.visible(board), board, true);
  std::erase_if(cells, [&](Cell cell) { return !reach->cells[board.number(cell)]; });
  view.highlight(cells, board, IM_COL32(80, 230, 140, 56), IM_COL32(80, 230, 140, 255), ui.px(1.5F));
  if (ui.is_reporting) ui.report.set("reach", cells.size());
  if (reach->limit == Limit::none) return;
  view.label(foot,
             means_no_minimum(reach->limit) ? limit_text(reach->limit) + ", so its reach is not known."
                                            : "Reach: the search was cut short, so there may be more cells.",
             IM_COL32_WHITE, {0, 1});
}

}  // namespace

void draw_overlays(Ui& ui, const BoardView& view, const Level& level) {
  const std::set<std::string>& on = ui.editor.settings.overlays;
  if (view.zoom >= kLeastDetailedZoom) {
    if (on.contains("grid") && !ui.tab().play) draw_grid(view, level.size());
    draw_cell_facts(ui, view, level);
  } else if (on.contains("blocking") || on.contains("cost") || on.contains("damage")) {
    view.label(view.list->GetClipRectMin() + ImVec2(ui.px(40), ui.px(28)), "Zoom in to see blocking, cost and damage.",
               IM_COL32_WHITE, {0, 0});
  }
  if (!ui.tab().play) {
    if (on.contains("reach")) draw_reach(ui, view, level.size());
    if (on.contains("routes")) draw_routes(ui, view);
    if (on.contains("links")) draw_links(ui, view);
  }
  if (on.contains("coordinates")) draw_coordinates(ui, view, level.size());
}

}  // namespace gridwright::editor
