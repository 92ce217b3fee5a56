#include "engine/render/board_scene.hpp"

#include <algorithm>

#include "engine/render/board_order.hpp"
#include "engine/render/decoration_budget.hpp"
#include "engine/render/terrain.hpp"

namespace gridwright {
namespace {

/// Beyond those of one frame.
constexpr std::size_t kMostSpareCells = 50'000;

/// The first and the last cell of the board that are within `margin` of the window.
std::pair<Cell, Cell> cells_near(Screen window, int margin, Size board) {
  return {{std::max(0, window.corner.x - margin), std::max(0, window.corner.y - margin)},
          {std::min(board.width, window.corner.x + window.size.width + margin) - 1,
           std::min(board.height, window.corner.y + window.size.height + margin) - 1}};
}

bool shows_in(Screen window, Cell cell, const DrawItem& item) {
  const Rectangle box = bounds_of(item);
  const double x = box.x + cell.x - window.corner.x;
  const double y = box.y + cell.y - window.corner.y;
  const double edge = item.line_width / 2 - 1e-6;
  return item.colour.alpha > 0 && x + box.width + edge > 0 && y + box.height + edge > 0 &&
         x - edge < window.size.width && y - edge < window.size.height;
}

bool has_only_scenery(const World& world, Cell cell) {
  bool has_live = false;
  if (world.size().contains(cell)) world.each_live_at(cell, [&](Entity /*entity*/) { has_live = true; });
  return !has_live;
}

}  // namespace

class BoardScene::Lister : public BoardCanvas {
 public:
  Lister(BoardScene& scene, const Frame& frame, Screen window) : scene_(&scene), frame_(&frame), window_(window) {
    std::tie(first_, last_) = cells_near(window, 0, frame.state.world().size());
    budget_ = fresh_budget();
  }

  std::vector<Item> take() && { return std::move(items_); }

  void add(Cell cell, DrawItem item, Entity entity = {}) {
    if (shows_in(window_, cell, item)) items_.push_back({std::move(item), cell, entity});
  }

  void draw(Cell cell, const DrawItem& item) override {
    if (!shows_in(window_, cell, item)) return;
    const std::vector<Entity>& entities = scene_->drawn(*frame_, cell).entities;
    items_.push_back({item, cell, item.piece < entities.size() ? entities[item.piece] : Entity{}});
  }

  void decorate(DecorationLayer::Place place) override {
    if (first_.x > last_.x || first_.y > last_.y) return;
    Painter& painter = frame_->painter;
    for (const DecorationLayer& layer : frame_->decoration) {
      if (layer.place != place || budget_.is_spent()) continue;
      DrawList list = painter.draw_decoration(layer, frame_->state.world().size(), first_, last_, frame_->seconds);
      scene_->is_animated_ |= painter.take_next_frame().has_value();
      for (DrawItem& item : budget_.admit(std::move(list), first_, last_)) add({}, std::move(item));
    }
  }

  void start_again() override {
    items_.clear();
    budget_ = fresh_budget();
  }

 private:
  DecorationBudget fresh_budget() const { return {{last_.x - first_.x + 1, last_.y - first_.y + 1}, &frame_->painter}; }

  BoardScene* scene_;
  const Frame* frame_;
  Screen window_;
  Cell first_;
  Cell last_;
  DecorationBudget budget_{{}, nullptr};
  std::vector<Item> items_;
};

void BoardScene::look_again() {
  ++revision_;
  board_art_.reset();
}

std::vector<BoardScene::Item> BoardScene::draw(const Frame& frame, Screen window) {
  const auto [first, last] = cells_near(window, kReachIntoScreen, frame.state.world().size());
  const Size size{std::max(0, last.x - first.x + 1), std::max(0, last.y - first.y + 1)};
  if (cells_.size() > size.area() + kMostSpareCells) cells_.clear();
  if (!board_art_) board_art_ = frame.painter.draw_board_art(frame.state);
  is_animated_ = false;
  frame.painter.take_next_frame();

  const auto draw_cell = [&](Cell cell) {
    const Drawn& known = drawn(frame, cell);
    const bool is_still = known.is_fixed || !frame.animation.is_busy();
    if (!window.contains(cell) && is_still && std::ranges::all_of(known.list, stays_in_cell)) return DrawList();
    is_animated_ |= known.until.has_value();
    DrawList list = board_art_->merged(cell, known.list);
    frame.animation.displace(frame.state, cell, list);
    return list;
  };
  Lister lister(*this, frame, window);
  draw_in_order(first, last, draw_cell, lister);
  for (PlacedItem& effect : frame.animation.effects()) lister.add(effect.cell, std::move(effect.item));
  return std::move(lister).take();
}

const BoardScene::Drawn& BoardScene::drawn(const Frame& frame, Cell cell) {
  const World& world = frame.state.world();
  Drawn& known = cells_[world.size().number(cell)];
  // The painter rounds the time to a millisecond.
  const bool is_timely = !known.until || frame.seconds + 0.0005 < *known.until;
  if (known.revision == revision_ && is_timely) return known;
  const auto is_bare = [&](Offset way) { return has_only_scenery(world, cell + way); };
  const bool is_fixed =
      is_bare({}) && (!frame.painter.needs_headings() || std::ranges::all_of(kMaskNeighbours, is_bare));
  if (!is_fixed || !known.is_fixed || !is_timely) {
    known.list = frame.painter.draw_cell(frame.state, cell, frame.headings, frame.seconds);
    known.until = frame.painter.take_next_frame();
    known.entities = frame.state.entities_at(cell);
  }
  known.is_fixed = is_fixed;
  known.revision = revision_;
  return known;
}

}  // namespace gridwright
