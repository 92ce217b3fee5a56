#include <algorithm>
#include <cmath>
#include <deque>

#include "app/editor/canvas/canvas.hpp"
#include "engine/render/decoration_budget.hpp"
#include "engine/rules/collision.hpp"

namespace gridwright::editor {
namespace {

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
  if (tab.play) return ui.scene.board_art(tab.play->drawn_state(), tab.play->drawn_revision());
  return tab.review.board_art ? *tab.review.board_art : none;
}

/// The items of one frame: of the cells in view, and of those that may reach into it.
class VisibleItems {
 public:
  VisibleItems(Ui& ui, const Level& level, Box shown) : ui_(&ui), level_(&level), board_art_(&shown_board_art(ui)) {
    const int reach = ui.scene.reach();
    const Box around{shown.first + Offset{-reach, -reach}, shown.last + Offset{reach, reach}};
    for (const Cell cell : box_cells(around, level.size(), true)) add(cell, contains(shown, cell));

    // Only pieces with fields of their own, such as a footprint, reach farther.
    constexpr int kFarthestReach = 48;
    const Box near{shown.first + Offset{-kFarthestReach, -kFarthestReach},
                   shown.last + Offset{kFarthestReach, kFarthestReach}};
    const auto is_beyond = [&](Cell cell) { return contains(near, cell) && !contains(around, cell); };
    Cell last{-1, -1};
    for (const auto& [spot, piece] : ui.document().index().entries()) {
      if (is_beyond(spot.cell) && level.size().contains(spot.cell) && std::exchange(last, spot.cell) != spot.cell)
        add(spot.cell, false);
    }
    if (const PlaySession* play = ui.tab().play.get()) {
      for (const auto [entity, footprint, position] : play->state().world().view<Footprint, Position>()) {
        if (is_beyond(position)) add(position, false);
      }
    }
  }

  BoardItems items;

 private:
  void add(Cell cell, bool is_in_view) {
    const CellArt* art = &shown_art(*ui_, *level_, cell);
    if (const bool glides = has_glider(*ui_, cell); glides || (is_in_view && board_art_->at(cell) != nullptr)) {
      DrawList list = board_art_->merged(cell, art->items());
      if (glides) take_gliders(list, cell);
      art = &remade_.emplace_back(make_art(std::move(list)));
    }
    if (is_in_view) items.add_inside(*art, cell);
    items.add_reaching(*art, cell);
  }

  /// They go over the rows that they cross, and behind whatever stands lower.
  void take_gliders(DrawList& list, Cell cell) {
    PlaySession& play = *ui_->tab().play;
    const std::vector<Entity> entities = ui_->scene.shown_entities(play.drawn_state(), cell);
    std::erase_if(list, [&](const DrawItem& item) {
      const Vec2 shift =
          item.piece < entities.size() ? play.debugger().animation().offset(entities[item.piece]) : Vec2{};
      if (shift == Vec2{}) return false;
      const int row = cell.y + item.foot + static_cast<int>(std::ceil(std::max(shift.y, 0.0)));
      items.add({&gliding_.emplace_back(item), cell, shift, {item.depth - item.lift, true, row, true}});
      return true;
    });
  }

  Ui* ui_;
  const Level* level_;
  const BoardArt* board_art_;
  std::deque<CellArt> remade_;
  std::deque<DrawItem> gliding_;
};

void draw_layer(Ui& ui, const BoardView& view, const DecorationLayer& layer, Size board, DecorationBudget& budget) {
  // With the view past the board's edge, the tiles on that edge may still reach into it.
  const Box shown = view.visible(board);
  const auto onto_board = [&](Cell cell) {
    return Cell{std::clamp(cell.x, 0, board.width - 1), std::clamp(cell.y, 0, board.height - 1)};
  };
  const bool is_backdrop = layer.repeats_x || layer.repeats_y;
  if (is_backdrop) view.list->PushClipRect(view.corner({}), view.corner({board.width, board.height}), true);
  const Box cells{onto_board(shown.first), onto_board(shown.last)};
  view.draw(budget.admit(ui.scene.decoration(layer, board, cells), cells.first, cells.last), {});
  if (is_backdrop) view.list->PopClipRect();
}

/// The picture is of the level at its start, so the cells where a game can differ are drawn over it.
void draw_live_cells(Ui& ui, const BoardView& view, const Level& level) {
  const PlaySession& play = *ui.tab().play;
  const Box shown = view.visible(level.size());
  const std::optional<Rgba> background = ui.scene.painter().map().background;
  for (const State* state : {&play.start(), &play.state()}) {
    for (const Entity entity : state->world().live_entities()) {
      const auto* position = state->world().try_get<Position>(entity);
      if (position == nullptr || !contains(shown, *position)) continue;
      for (const Cell cell : box_cells(covered_by(state->world(), entity), level.size(), true)) {
        view.fill({cell, cell}, background ? to_imgui(*background) : ui.theme.canvas);
        for (const DrawItem& item : shown_art(ui, level, cell).inside) {
          if (item.sprite) view.draw(item, cell);
        }
      }
    }
  }
  for (const Entity entity : play.state().world().live_entities()) {
    const auto* position = play.state().world().try_get<Position>(entity);
    if (position != nullptr && contains(shown, *position))
      view.draw(shown_art(ui, level, *position).reaching, *position);
  }
}

/// A game's own art has more than a cell to mend where a piece has left, so in play it is drawn whole for longer.
bool is_drawn_as_picture(Ui& ui, const BoardView& view, const Level& level) {
  constexpr int kLeastPicturePixels = 8;
  constexpr unsigned kMostDetailedCells = 200 * 200;
  if (view.zoom >= kLeastDetailedZoom) return false;
  if (view.visible(level.size()).size().area() > kMostDetailedCells) return true;
  // The smallest pixel art still shows every pixel.
  if (const int own = ui.scene.cell_pixels();
      own > 0 && own < kLeastPicturePixels && view.zoom >= static_cast<float>(own))
    return false;
  const bool has_depth = !level.decoration.empty() || ui.scene.reach() > 0;
  return !ui.tab().play || !has_depth;
}

}  // namespace

Box covered_by(const World& world, Entity entity) {
  const auto* footprint = world.try_get<Footprint>(entity);
  return Box::from(world.cell_of(entity),
                   footprint != nullptr ? Size{footprint->width, footprint->height} : Size{1, 1});
}

const CellArt& shown_art(Ui& ui, const Level& level, Cell cell) {
  PlaySession* play = ui.tab().play.get();
  if (play == nullptr) return ui.scene.art(cell, ui.tab().review.drawn(level.board, cell));
  // A what-if can change even scenery.
  return play->timeline().is_what_if() ? ui.scene.live_art(play->drawn_state(), play->drawn_revision(), cell)
                                       : ui.scene.art(play->drawn_state(), play->drawn_revision(), cell);
}

const Board& shown_board(const Ui& ui, const Level& level) {
  const Review& review = ui.tab().review;
  return review.board == level.board ? review.drawn_board : level.board;
}

void Canvas::draw_board(Ui& ui, const BoardView& view, const Level& level) {
  const PlaySession* play = ui.tab().play.get();
  const std::optional<Rgba> background = ui.scene.painter().map().background;
  view.fill(Box::from({}, level.size()), background ? to_imgui(*background) : IM_COL32(128, 136, 150, 22));
  const bool is_picture = is_drawn_as_picture(ui, view, level);
  if (is_picture) picture_.draw(view, level, shown_board(ui, level), ui.scene);
  ui.scene.look_at(play != nullptr ? play->level().board : level.board);
  if (play != nullptr) ui.scene.follow_play(play->timeline());
  if (is_picture) {
    if (play != nullptr) draw_live_cells(ui, view, level);
    return;
  }
  DecorationBudget budget(view.visible(level.size()).size(), &ui.scene.painter());
  VisibleItems(ui, level, view.visible(level.size()))
      .items.draw([&](const BoardItems::Placed& placed) { view.draw(*placed.item, placed.cell, 1, placed.shift); },
                  [&](DecorationLayer::Place place) {
                    for (const DecorationLayer& layer : level.decoration) {
                      if (layer.place == place && !budget.is_spent()) draw_layer(ui, view, layer, level.size(), budget);
                    }
                  });
}

}  // namespace gridwright::editor
