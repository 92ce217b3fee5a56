#include <algorithm>
#include <cmath>

#include "engine/pictures/raster.hpp"
#include "engine/render/decoration_budget.hpp"
#include "engine/render/settled.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {
namespace {

/// In cells. A sprite is looked for this far in from the board's edge, and shown this far out.
constexpr int kFarthestOverhang = 64;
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

class BoardPicture : public BoardCanvas {
 public:
  BoardPicture(Size board, int cell_pixels, const Framing& framing)
      : board_(board),
        cell_pixels_(cell_pixels),
        framing_(&framing),
        raster_(cell_pixels, {framing.margins.left, framing.margins.top}),
        image_(empty_picture(board, cell_pixels, framing)),
        budget_(board, framing.painter) {
    std::tie(first_, last_) = cells_in_picture(board, cell_pixels, framing.margins);
  }

  Image take(const CellDrawer& draw_cell) && {
    draw_in_order(first_, last_, draw_cell, *this);
    return std::move(image_);
  }

  void draw(Cell cell, const DrawItem& item) override { raster_.draw(image_, cell, item); }

  void start_again() override {
    image_ = empty_picture(board_, cell_pixels_, *framing_);
    budget_ = DecorationBudget(board_, framing_->painter);
  }

  void decorate(DecorationLayer::Place place) override {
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

 private:
  Size board_;
  Cell first_;
  Cell last_;
  int cell_pixels_;
  const Framing* framing_;
  Raster raster_;
  Image image_;
  DecorationBudget budget_;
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
  return BoardPicture(board, cell_pixels, framing).take(draw_cell);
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
