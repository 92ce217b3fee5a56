#include "engine/render/board_order.hpp"

#include <algorithm>
#include <limits>

#include "engine/rules/collision.hpp"

namespace gridwright {
namespace {

static_assert(kReachIntoScreen == Footprint::kLongestSide);

/// What stays in its cell is nearly everything, so that is never kept in a list.
class OrderedDrawing {
 public:
  OrderedDrawing(Cell first, Cell last, const CellDrawer& draw_cell, BoardCanvas& canvas)
      : first_(first),
        last_(last),
        size_{std::max(0, last.x - first.x + 1), std::max(0, last.y - first.y + 1)},
        draw_cell_(&draw_cell),
        canvas_(&canvas),
        has_standing_(size_.area()) {}

  void draw() && {
    canvas_->decorate(DecorationLayer::Place::under);
    draw_ground();
    if (!waiting_.empty() && waiting_.front().order.depth < 0) draw_sunk();
    canvas_->decorate(DecorationLayer::Place::ground);
    for (int y = first_.y; y <= last_.y; ++y) {
      draw_waiting({0, true, y, false});
      draw_standing(y);
    }
    draw_waiting({kAboveTheBoard});
    canvas_->decorate(DecorationLayer::Place::over);
    draw_waiting({std::numeric_limits<int>::max()});
  }

 private:
  struct Waiting {
    DrawOrder order;
    Cell cell;
    DrawItem item;
  };

  unsigned number(Cell cell) const { return size_.number(Cell{} + (cell - first_)); }
  static bool is_flat(DrawOrder order) { return order.depth == 0 && !order.stands; }
  static bool stands_in(DrawOrder order, Cell cell) { return order == DrawOrder{0, true, cell.y, false}; }

  template <class Visit>
  void each_item(Cell cell, Visit visit) const {
    DrawList list = (*draw_cell_)(cell);
    const std::vector<DrawOrder> orders = draw_order(list, cell);
    for (std::size_t i = 0; i < list.size(); ++i) visit(list[i], orders[i]);
  }

  template <class Visit>
  void each_cell(Visit visit) const {
    for (int y = first_.y; y <= last_.y; ++y) {
      for (int x = first_.x; x <= last_.x; ++x) visit(Cell{x, y});
    }
  }

  /// Also sorts out the rest.
  void draw_ground() {
    each_cell([&](Cell cell) {
      each_item(cell, [&](DrawItem& item, DrawOrder order) {
        if (is_flat(order)) {
          canvas_->draw(cell, item);
        } else if (stands_in(order, cell)) {
          has_standing_[number(cell)] = true;
        } else {
          waiting_.push_back({order, cell, std::move(item)});
        }
      });
    });
    std::ranges::stable_sort(waiting_, {}, &Waiting::order);
  }

  /// What lies below the ground is rare, and is found only as that is drawn. So this starts again.
  void draw_sunk() {
    canvas_->start_again();
    canvas_->decorate(DecorationLayer::Place::under);
    draw_waiting({});
    each_cell([&](Cell cell) {
      each_item(cell, [&](const DrawItem& item, DrawOrder order) {
        if (is_flat(order)) canvas_->draw(cell, item);
      });
    });
  }

  void draw_standing(int y) {
    for (Cell cell{first_.x, y}; cell.x <= last_.x; ++cell.x) {
      if (!has_standing_[number(cell)]) continue;
      each_item(cell, [&](const DrawItem& item, DrawOrder order) {
        if (stands_in(order, cell)) canvas_->draw(cell, item);
      });
    }
  }

  void draw_waiting(DrawOrder before) {
    for (; drawn_ < waiting_.size() && waiting_[drawn_].order < before; ++drawn_)
      canvas_->draw(waiting_[drawn_].cell, waiting_[drawn_].item);
  }

  Cell first_;
  Cell last_;
  Size size_;
  const CellDrawer* draw_cell_;
  BoardCanvas* canvas_;
  std::vector<bool> has_standing_;
  std::vector<Waiting> waiting_;
  std::size_t drawn_ = 0;
};

}  // namespace

void draw_in_order(Cell first, Cell last, const CellDrawer& draw_cell, BoardCanvas& canvas) {
  OrderedDrawing(first, last, draw_cell, canvas).draw();
}

}  // namespace gridwright
