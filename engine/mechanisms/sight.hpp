#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "engine/base/cell.hpp"
#include "engine/mechanisms/arguments.hpp"

namespace gridwright {

/// Gives the cells of a line, one a call, without the start and with the end. The way back may use other cells.
class BresenhamLine {
 public:
  BresenhamLine(Cell from, Cell to)
      : at_(from),
        to_(to),
        width_(std::abs(std::int64_t{to.x} - from.x)),
        height_(std::abs(std::int64_t{to.y} - from.y)),
        error_(width_ - height_) {}

  std::optional<Cell> operator()() {
    if (at_ == to_) return std::nullopt;
    const std::int64_t doubled = 2 * error_;
    if (doubled > -height_) {
      error_ -= height_;
      at_.x += at_.x < to_.x ? 1 : -1;
    }
    if (doubled < width_) {
      error_ += width_;
      at_.y += at_.y < to_.y ? 1 : -1;
    }
    return at_;
  }

 private:
  Cell at_;
  Cell to_;
  std::int64_t width_;
  std::int64_t height_;
  std::int64_t error_;
};

/// Whether no cell strictly between the two is `blocked(Cell)`.
template <class Blocked>
bool has_line_of_sight(Cell viewer, Cell target, Blocked&& blocked) {
  BresenhamLine line(viewer, target);
  for (std::optional<Cell> cell = line(); cell && *cell != target; cell = line()) {
    if (blocked(*cell)) return false;
  }
  return true;
}

/// One cell wide just in front of its origin, and two wider with each row.
struct SightCone {
  Cell origin{};
  Offset direction = kRight;  ///< Invalid unless one of kDirections.
  int range = 0;              ///< Invalid below 0.

  void validate() const {
    require_argument(range >= 0, "a cone's range is negative");
    require_argument(std::ranges::find(kDirections, direction) != kDirections.end(), "a cone faces no direction");
  }
};

/// Whether cone_cells would list the cell, at the cost of one line.
template <class Exists, class Blocked>
bool cone_sees(const SightCone& cone, Cell cell, Exists&& exists, Blocked&& blocked) {
  cone.validate();
  const Offset away = cell - cone.origin;
  const int ahead = away.x * cone.direction.x + away.y * cone.direction.y;
  const int aside = away.x * cone.direction.y + away.y * cone.direction.x;
  return ahead <= cone.range && std::abs(aside) < ahead && exists(cell) && !blocked(cell) &&
         has_line_of_sight(cone.origin, cell, blocked);
}

/// Replaces `cells` by those of the cone that exist, are not blocked and are in sight, nearest row first. Only blocked
/// cells cast shadows.
template <class Exists, class Blocked>
void cone_cells(const SightCone& cone, Exists&& exists, Blocked&& blocked, std::vector<Cell>& cells) {
  cone.validate();
  cells.clear();
  const Offset facing = cone.direction;
  for (int row = 0; row < cone.range; ++row) {
    for (int aside = -row; aside <= row; ++aside) {
      const Offset away{(row + 1) * facing.x + aside * facing.y, (row + 1) * facing.y + aside * facing.x};
      if (cone_sees(cone, cone.origin + away, exists, blocked)) cells.push_back(cone.origin + away);
    }
  }
}

}  // namespace gridwright
