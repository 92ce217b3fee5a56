#include <algorithm>

#include "app/editor/canvas/canvas.hpp"
#include "engine/level/from_state.hpp"
#include "engine/rules/collision.hpp"

namespace gridwright::editor {
namespace {

struct Reaching {
  const DrawItem* item;
  Cell cell;
};

bool contains(Box box, Cell cell) { return box.including(cell) == box && box.first.x <= box.last.x; }

bool has_glider(const Ui& ui, Cell cell) {
  PlaySession* play = ui.tab().play.get();
  if (play == nullptr || !play->debugger().animation().is_busy()) return false;
  bool found = false;
  play->state().world().each_at(
      cell, [&](Entity entity) { found = found || play->debugger().animation().offset(entity) != Vec2{}; });
  return found;
}

const BoardArt& shown_board_art(Ui& ui) {
  static const BoardArt none;
  const Tab& tab = ui.tab();
  const std::array<bool, kLayers.size()>& hidden = ui.editor.toolbox.options().layers.hidden;
  // It does not say which piece each item is for, so it goes when any of them may have.
  if (std::ranges::count(hidden, true) > 0) return none;
  if (tab.play) return ui.scene.board_art(tab.play->drawn_state(), tab.play->revision());
  return tab.review.board_art ? *tab.review.board_art : none;
}

struct Gliding {
  DrawItem item;
  Cell cell;
  Vec2 shift;
};

/// Draws what stands still on the cell, and leaves the rest to be drawn over the floors that it crosses.
void draw_around_gliders(Ui& ui, const BoardView& view, Cell cell, const BoardArt& board_art,
                         std::vector<Gliding>& gliding) {
  PlaySession& play = *ui.tab().play;
  std::vector<Piece> pieces;
  std::vector<Vec2> shifts;
  for (const Entity entity : play.state().entities_at(cell)) {
    Piece piece = piece_of(play.state(), entity);
    if (!ui.editor.toolbox.options().layers.shows(piece)) continue;
    pieces.push_back(std::move(piece));
    shifts.push_back(play.debugger().animation().offset(entity));
  }
  for (DrawItem& item : board_art.merged(cell, ui.editor.textures.painter().draw_cell(pieces, play.level().seed))) {
    const Vec2 shift = item.piece < shifts.size() ? shifts[item.piece] : Vec2{};
    if (shift == Vec2{}) {
      view.draw(item, cell);
    } else {
      gliding.push_back({std::move(item), cell, shift});
    }
  }
}

/// Items that leave their cell or have a depth, from the cells in view and from those that may reach into it.
std::vector<Reaching> reaching_items(Ui& ui, const Level& level, Box shown) {
  std::vector<Reaching> items;
  const auto gather = [&](Cell cell) {
    if (has_glider(ui, cell)) return;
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
  if (const PlaySession* play = ui.tab().play.get()) {
    for (const auto [entity, footprint, position] : play->state().world().view<Footprint, Position>()) {
      if (contains(near, position) && !contains(shown, position)) gather(position);
    }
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
      for (const Cell cell : box_cells(covered_by(state->world(), entity), level.size(), true)) {
        view.fill({cell, cell}, ui.theme.canvas);
        for (const DrawItem& item : shown_art(ui, level, cell).inside) {
          if (item.sprite) view.draw(item, cell);
        }
      }
    }
  }
  for (const auto [entity, footprint, position] : play.state().world().view<Footprint, Position>()) {
    if (contains(shown, position)) view.draw(shown_art(ui, level, position).reaching, position);
  }
}

}  // namespace

Box covered_by(const World& world, Entity entity) {
  const auto* footprint = world.try_get<Footprint>(entity);
  return Box::from(world.cell_of(entity),
                   footprint != nullptr ? Size{footprint->width, footprint->height} : Size{1, 1});
}

const CellArt& shown_art(Ui& ui, const Level& level, Cell cell) {
  PlaySession* play = ui.tab().play.get();
  if (play == nullptr) return ui.scene.art(ui.tab().review.drawn(level.board, cell));
  // A what-if can change even scenery.
  return play->timeline().is_what_if() ? ui.scene.live_art(play->drawn_state(), play->revision(), cell)
                                       : ui.scene.art(play->drawn_state(), play->revision(), play->level().board, cell);
}

const Board& shown_board(const Ui& ui, const Level& level) {
  const Review& review = ui.tab().review;
  return review.board == level.board ? review.drawn_board : level.board;
}

void Canvas::draw_board(Ui& ui, const BoardView& view, const Level& level) {
  const Box whole{{}, {level.size().width - 1, level.size().height - 1}};
  view.fill(whole, IM_COL32(128, 136, 150, 22));
  if (view.zoom < kLeastDetailedZoom) {
    view.list->AddImage(picture_.of(shown_board(ui, level), ui.scene), view.corner({}),
                        view.corner(whole.last + Offset{1, 1}));
    if (ui.tab().play) draw_live_cells(ui, view, level);
    return;
  }
  const Box shown = view.visible(level.size());
  const std::vector<Reaching> reaching = reaching_items(ui, level, shown);
  const auto above = std::ranges::find_if(reaching, [](const Reaching& each) { return each.item->depth >= 0; });
  const auto draw_reaching = [&](const Reaching& each) { view.draw(*each.item, each.cell); };
  std::for_each(reaching.begin(), above, draw_reaching);
  std::vector<Gliding> gliding;
  const BoardArt& board_art = shown_board_art(ui);
  for (const Cell cell : box_cells(shown, level.size(), true)) {
    if (has_glider(ui, cell)) {
      draw_around_gliders(ui, view, cell, board_art, gliding);
    } else if (board_art.at(cell) != nullptr) {
      view.draw(board_art.merged(cell, shown_art(ui, level, cell).inside), cell);
    } else {
      view.draw(shown_art(ui, level, cell).inside, cell);
    }
  }
  std::for_each(above, reaching.end(), draw_reaching);
  for (const Gliding& each : gliding) view.draw(each.item, each.cell, 1, each.shift);
}

}  // namespace gridwright::editor
