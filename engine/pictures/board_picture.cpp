#include <algorithm>
#include <cmath>

#include "engine/pictures/raster.hpp"
#include "engine/render/decoration_budget.hpp"
#include "engine/render/settled.hpp"
#include "engine/rules/collision.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {
namespace {

/// In cells. A sprite is looked for this far in from the board's edge, and shown this far out.
constexpr int kFarthestOverhang = 64;
/// How far outside a picture of a screen a piece is still looked for, as it may reach in.
constexpr int kReachIntoScreen = Footprint::kLongestSide;
constexpr int kCellsInABand = 1 << 16;

Image empty_picture(Size board, int cell_pixels, const Framing& framing) {
  const std::optional<Rgba> background = framing.painter != nullptr ? framing.painter->map().background : std::nullopt;
  return Image(framing.margins.around(board, cell_pixels), background.value_or(Rgba{0, 0, 0, 0}));
}

/// The first and the last cell that may show.
std::pair<Cell, Cell> cells_in_picture(Size board, int cell_pixels, Margins margins) {
  const auto cut = [&](int margin) { return std::max(0, -margin / cell_pixels - kReachIntoScreen); };
  return {{cut(margins.left), cut(margins.top)},
          {board.width - 1 - cut(margins.right), board.height - 1 - cut(margins.bottom)}};
}

Region part_within(Region region, Size image) {
  const Cell first{std::clamp(region.corner.x, 0, image.width), std::clamp(region.corner.y, 0, image.height)};
  return {first,
          {std::clamp(region.corner.x + region.size.width, first.x, image.width) - first.x,
           std::clamp(region.corner.y + region.size.height, first.y, image.height) - first.y}};
}

/// Draws a board in its order. What stays in its cell is nearly everything, so that is never kept in a list.
class BoardPicture {
 public:
  BoardPicture(Size board, int cell_pixels, const CellDrawer& draw_cell, const Framing& framing)
      : board_(board),
        cell_pixels_(cell_pixels),
        draw_cell_(&draw_cell),
        framing_(&framing),
        raster_(cell_pixels, {framing.margins.left, framing.margins.top}),
        image_(empty_picture(board, cell_pixels, framing)),
        has_standing_(board.area()),
        budget_(board, framing.painter) {
    std::tie(first_, last_) = cells_in_picture(board, cell_pixels, framing.margins);
  }

  Image draw() && {
    decorate(DecorationLayer::Place::under);
    draw_ground();
    if (!waiting_.empty() && waiting_.front().order.depth < 0) draw_sunk();
    decorate(DecorationLayer::Place::ground);
    for (int y = first_.y; y <= last_.y; ++y) {
      draw_waiting({0, true, y, false});
      draw_standing(y);
    }
    draw_waiting({kAboveTheBoard});
    decorate(DecorationLayer::Place::over);
    draw_waiting({std::numeric_limits<int>::max()});
    return std::move(image_);
  }

 private:
  struct Waiting {
    DrawOrder order;
    Cell cell;
    DrawItem item;
  };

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
          raster_.draw(image_, cell, item);
        } else if (stands_in(order, cell)) {
          has_standing_[board_.number(cell)] = true;
        } else {
          waiting_.push_back({order, cell, std::move(item)});
        }
      });
    });
    std::ranges::stable_sort(waiting_, {}, &Waiting::order);
  }

  /// What lies below the ground is rare, and is found only as that is drawn. So this starts again.
  void draw_sunk() {
    image_ = empty_picture(board_, cell_pixels_, *framing_);
    budget_ = DecorationBudget(board_, framing_->painter);
    decorate(DecorationLayer::Place::under);
    draw_waiting({});
    each_cell([&](Cell cell) {
      each_item(cell, [&](const DrawItem& item, DrawOrder order) {
        if (is_flat(order)) raster_.draw(image_, cell, item);
      });
    });
  }

  void draw_standing(int y) {
    for (Cell cell{first_.x, y}; cell.x <= last_.x; ++cell.x) {
      if (!has_standing_[board_.number(cell)]) continue;
      each_item(cell, [&](const DrawItem& item, DrawOrder order) {
        if (stands_in(order, cell)) raster_.draw(image_, cell, item);
      });
    }
  }

  void draw_waiting(DrawOrder before) {
    for (; drawn_ < waiting_.size() && waiting_[drawn_].order < before; ++drawn_)
      raster_.draw(image_, waiting_[drawn_].cell, waiting_[drawn_].item);
  }

  void decorate(DecorationLayer::Place place) {
    const int rows = std::max(1, kCellsInABand / std::max(board_.width, 1));
    for (const DecorationLayer& layer : framing_->decoration) {
      for (int top = first_.y; layer.place == place && top <= last_.y && !budget_.is_spent(); top += rows) {
        const int height = std::min(rows, last_.y + 1 - top);
        const Region band{{framing_->margins.left, framing_->margins.top + top * cell_pixels_},
                          {board_.width * cell_pixels_, height * cell_pixels_}};
        const Cell first{first_.x, top};
        const Cell last{last_.x, top + height - 1};
        DrawList list = framing_->painter->draw_decoration(layer, board_, first, last, framing_->seconds);
        for (const DrawItem& item : budget_.admit(std::move(list), first, last))
          raster_.draw(image_, {}, item, part_within(band, image_.size));
      }
    }
  }

  Size board_;
  Cell first_;
  Cell last_;
  int cell_pixels_;
  const CellDrawer* draw_cell_;
  const Framing* framing_;
  Raster raster_;
  Image image_;
  std::vector<bool> has_standing_;
  DecorationBudget budget_;
  std::vector<Waiting> waiting_;
  std::size_t drawn_ = 0;
};

Margins margins_of_state(const State& state, Painter& painter, int cell_pixels, const StateView& view) {
  if (view.screen) return margins_of(*view.screen, state.world().size(), cell_pixels);
  if (!view.has_margins) return {};
  return margins_for(state.world().size(), cell_pixels,
                     [&](Cell cell) { return painter.draw_cell(state, cell, view.headings); });
}

}  // namespace

void Margins::include(const DrawList& list, Cell cell, Size board, int cell_pixels) {
  const auto widen = [&](int& margin, double cells) {
    // What covers the centre of no pixel would not be drawn.
    const double pixels = std::ceil(std::clamp<double>(cells, 0, kFarthestOverhang) * cell_pixels - 0.499);
    margin = std::max(margin, static_cast<int>(pixels));
  };
  for (const DrawItem& item : list) {
    if (!item.sprite || item.colour.alpha == 0 || item.is_scenery) continue;
    const Rectangle box = bounds_of(item);
    widen(left, -cell.x - box.x);
    widen(top, -cell.y - box.y);
    widen(right, cell.x + box.x + box.width - board.width);
    widen(bottom, cell.y + box.y + box.height - board.height);
  }
}

Margins margins_for(Size board, int cell_pixels, const CellDrawer& draw_cell) {
  Margins margins;
  for (unsigned number = 0; number < board.area(); ++number) {
    const Cell cell = board.cell(number);
    if (std::min({cell.x, cell.y, board.width - 1 - cell.x, board.height - 1 - cell.y}) < kFarthestOverhang)
      margins.include(draw_cell(cell), cell, board, cell_pixels);
  }
  return margins;
}

Margins margins_of(Screen screen, Size board, int cell_pixels) {
  const Cell end = screen.corner + Offset{screen.size.width, screen.size.height};
  return {-screen.corner.x * cell_pixels, -screen.corner.y * cell_pixels, (end.x - board.width) * cell_pixels,
          (end.y - board.height) * cell_pixels};
}

Image render_board(Size board, int cell_pixels, const CellDrawer& draw_cell, const Framing& framing) {
  return BoardPicture(board, cell_pixels, draw_cell, framing).draw();
}

Image render_state(const State& played, Painter& painter, int cell_pixels, const StateView& view) {
  const State state = as_drawn(played);
  const BoardArt art = painter.draw_board_art(state);
  return render_board(state.world().size(), cell_pixels,
                      [&](Cell cell) { return art.merged(cell, painter.draw_cell(state, cell, view.headings)); },
                      {margins_of_state(state, painter, cell_pixels, view), &painter, view.decoration});
}

Size rendered_size(const State& played, Painter& painter, int cell_pixels, const StateView& view) {
  return margins_of_state(as_drawn(played), painter, cell_pixels, view).around(played.world().size(), cell_pixels);
}

}  // namespace gridwright
