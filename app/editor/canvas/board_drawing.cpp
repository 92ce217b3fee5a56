#include <algorithm>

#include "app/editor/canvas/canvas.hpp"

namespace gridwright::editor {
namespace {

struct Reaching {
  const DrawItem* item;
  Cell cell;
};

bool contains(Box box, Cell cell) { return box.including(cell) == box && box.first.x <= box.last.x; }

/// Items that leave their cell or have a depth, from the cells in view and from those that may reach into it.
std::vector<Reaching> reaching_items(Ui& ui, const Level& level, Box shown) {
  std::vector<Reaching> items;
  const auto gather = [&](Cell cell) {
    for (const DrawItem& item : shown_art(ui, level, cell).reaching) items.push_back({&item, cell});
  };
  for (const Cell cell : box_cells(shown, level.size(), true)) gather(cell);
  constexpr int kFarthestReach = 48;
  const Box near{shown.first + Offset{-kFarthestReach, -kFarthestReach},
                 shown.last + Offset{kFarthestReach, kFarthestReach}};
  Cell last{-1, -1};
  for (const auto& [spot, piece] : ui.document().index().entries()) {
    if (contains(near, spot.cell) && !contains(shown, spot.cell) && level.size().contains(spot.cell) &&
        std::exchange(last, spot.cell) != spot.cell)
      gather(spot.cell);
  }
  std::ranges::stable_sort(items, {}, [](const Reaching& each) { return each.item->depth; });
  return items;
}

/// The picture is of the level at its start, so the cells where a game can differ are drawn over it.
void draw_live_cells(Ui& ui, const BoardView& view, const Level& level) {
  const PlaySession& play = *ui.tab().play;
  const Box shown = view.visible(level.size());
  for (const State* state : {&play.start(), &play.state()}) {
    for (const Entity entity : state->world().live_entities()) {
      const auto* position = state->world().try_get<Position>(entity);
      if (position == nullptr || !contains(shown, *position)) continue;
      view.fill({*position, *position}, ui.theme.canvas);
      for (const DrawItem& item : shown_art(ui, level, *position).inside) {
        if (item.sprite) view.draw(item, *position);
      }
    }
  }
}

}  // namespace

const CellArt& shown_art(Ui& ui, const Level& level, Cell cell) {
  const PlaySession* play = ui.tab().play.get();
  return play != nullptr ? ui.scene.art(play->state(), play->revision(), play->level().board, cell)
                         : ui.scene.art(level.board.at(cell));
}

void Canvas::draw_board(Ui& ui, const BoardView& view, const Level& level) {
  const Box whole{{}, {level.size().width - 1, level.size().height - 1}};
  view.fill(whole, IM_COL32(128, 136, 150, 22));
  if (view.zoom < kLeastDetailedZoom) {
    view.list->AddImage(picture_.of(level.board, ui.scene), view.corner({}), view.corner(whole.last + Offset{1, 1}));
    if (ui.tab().play) draw_live_cells(ui, view, level);
    return;
  }
  const Box shown = view.visible(level.size());
  const std::vector<Reaching> reaching = reaching_items(ui, level, shown);
  const auto above = std::ranges::find_if(reaching, [](const Reaching& each) { return each.item->depth >= 0; });
  const auto draw_reaching = [&](const Reaching& each) { view.draw(*each.item, each.cell); };
  std::for_each(reaching.begin(), above, draw_reaching);
  for (const Cell cell : box_cells(shown, level.size(), true)) view.draw(shown_art(ui, level, cell).inside, cell);
  std::for_each(above, reaching.end(), draw_reaching);
}

}  // namespace gridwright::editor
