#include "engine/interchange/foreign/coverage.hpp"

#include <algorithm>
#include <cstdint>

namespace gridwright::foreign {

void Coverage::find(const Placement& placement) {
  constexpr std::size_t kCellsPerStep = 4;
  const Shape& shape = map_->things[placement.thing].shape;
  const Offset shift = placement.cell - Cell{};
  const CellBox window = CellBox{{}, {map_->size.width - 1, map_->size.height - 1}}.moved(-shift);
  file_->spend(kCellsPerStep * shape.work(window));
  shape.cover(window, boxes_);
  is_cut_ = shape.reach().within(window) != shape.reach();
  holds_no_centre_ = boxes_.empty() && !is_cut_;
  if (holds_no_centre_) {
    const Cell middle = shape.reach().nearest_to(shape.middle());
    boxes_.push_back({middle, middle});
  }
  for (CellBox& box : boxes_) box = box.moved(shift);
}

CellBox Coverage::bounds() const {
  CellBox all = boxes_.front();
  for (const CellBox& box : boxes_) all = all.including(box);
  return all;
}

Cell Coverage::nearest_to(Cell cell) const {
  const auto distance = [&](const CellBox& box) {
    const Offset way = box.nearest_to(cell) - cell;
    return std::int64_t{way.x} * way.x + std::int64_t{way.y} * way.y;
  };
  return std::ranges::min(boxes_, {}, distance).nearest_to(cell);
}

std::size_t Coverage::area() const {
  std::size_t cells = 0;
  for (const CellBox& box : boxes_) cells += box.size().area();
  return cells;
}

}  // namespace gridwright::foreign
