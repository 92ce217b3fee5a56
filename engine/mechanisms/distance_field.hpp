#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "engine/base/cell.hpp"

namespace gridwright {

/// How many steps each cell is from one goal, for many walkers to share. It is a breadth-first search backwards, which
/// goes only as far as it has been asked, and keeps its memory from one goal to the next.
/// `blocked(Cell, Offset)` says whether a cell cannot be entered by that step, and must not change until `reset`.
class DistanceField {
 public:
  void reset(Size size, Cell goal) {
    for (const Cell cell : queue_) distances_[size_.number(cell)] = kUnseen;
    queue_.clear();
    size_ = size;
    if (distances_.size() < size.area()) distances_.resize(size.area(), kUnseen);
    queue_.push_back(goal);
    next_ = 0;
    distances_[size.number(goal)] = 0;
  }

  /// Nothing if there is no way of at most `farthest` steps. The cell itself need not be open.
  template <class Blocked>
  std::optional<int> distance(Cell from, Blocked&& blocked, int farthest = std::numeric_limits<int>::max()) {
    const int& wanted = distances_[size_.number(from)];
    for (; wanted == kUnseen && next_ < queue_.size(); ++next_) {
      const Cell cell = queue_[next_];
      const int known = distances_[size_.number(cell)];
      if (known >= farthest) break;
      for (const Offset step : kDirections) {
        const Cell before = cell + -step;
        if (!size_.contains(before) || distances_[size_.number(before)] != kUnseen || blocked(cell, step)) continue;
        queue_.push_back(before);  // First, so that `reset` finds the cell even if memory runs out.
        distances_[size_.number(before)] = known + 1;
      }
    }
    return wanted != kUnseen && wanted <= farthest ? std::optional(wanted) : std::nullopt;
  }

  /// The cells found so far, the nearest first.
  const std::vector<Cell>& cells() const { return queue_; }
  /// For one of those.
  int known_distance(Cell cell) const { return distances_[size_.number(cell)]; }

  /// Whether a step begins a shortest way, from a cell whose `distance` has been found.
  template <class Blocked>
  bool starts_shortest_path(Cell from, Offset step, Blocked&& blocked) const {
    const Cell next = from + step;
    const int here = distances_[size_.number(from)];
    return here > 0 && size_.contains(next) && distances_[size_.number(next)] == here - 1 && !blocked(next, step);
  }

 private:
  static constexpr int kUnseen = -1;

  Size size_;
  std::vector<int> distances_;
  std::vector<Cell> queue_;
  std::size_t next_ = 0;
};

}  // namespace gridwright
