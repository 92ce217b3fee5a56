#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

#include "engine/base/cell.hpp"
#include "engine/mechanisms/arguments.hpp"

namespace gridwright {

inline int manhattan_distance(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

enum class BlockedGoal { refused, allowed };

/// Breadth-first searches, which cost the cells that they visit and keep their memory between calls. Neighbours are
/// tried in the order of `steps`, and the start is never tested for blocking.
class PathFinder {
 public:
  /// A cell, and a shortest path to it.
  struct Found {
    Cell goal;
    std::span<const Cell> path;  ///< Without the start, with the goal. Lasts until the next search.
  };

  /// Nothing if there is no path, and an empty one if the start is the goal.
  template <class Blocked>
  std::optional<Found> shortest(Size size, Cell start, Cell goal, Blocked&& blocked,
                                BlockedGoal blocked_goal = BlockedGoal::refused,
                                std::span<const Offset> steps = kDirections) {
    const auto bars = [&](Cell cell) {
      return (cell != goal || blocked_goal == BlockedGoal::refused) && blocked(cell);
    };
    const auto is_goal = [&](Cell cell) { return cell == goal; };
    return nearest(size, start, bars, is_goal, AlwaysFalse{}, steps);
  }

  /// The nearest cell that `qualifies`. Among equally near ones it is the least by `less(Cell, Cell)`, then the first
  /// discovered. For cells that are blocked from some sides only, `blocked` may take the step as a second argument.
  template <class Blocked, class Qualifies, class Less = AlwaysFalse>
  std::optional<Found> nearest(Size size, Cell start, Blocked&& blocked, Qualifies&& qualifies, Less&& less = {},
                               std::span<const Offset> steps = kDirections) {
    begin(size, start);
    for (std::size_t layer = 0; layer < queue_.size();) {
      const std::size_t end = queue_.size();
      std::size_t best = end;
      for (std::size_t i = layer; i < end; ++i) {
        if (qualifies(queue_[i].cell) && (best == end || less(queue_[i].cell, queue_[best].cell))) best = i;
      }
      if (best != end) return way_to(best);
      for (; layer < end; ++layer) {
        for (const Offset step : steps) {
          const Cell next = queue_[layer].cell + step;
          if (!size.contains(next) || seen_in_[size.number(next)] == search_) continue;
          if constexpr (std::is_invocable_v<Blocked, Cell, Offset>) {
            if (blocked(next, step)) continue;
          } else if (blocked(next)) {
            continue;
          }
          seen_in_[size.number(next)] = search_;
          queue_.push_back({next, layer});
        }
      }
    }
    return std::nullopt;
  }

 private:
  struct Discovery {
    Cell cell;
    std::size_t parent;
  };

  void begin(Size size, Cell start) {
    require_argument(size.width >= 0 && size.height >= 0, "a board's side is negative");
    if (++search_ == 0) {
      seen_in_.clear();
      search_ = 1;
    }
    seen_in_.resize(std::max<std::size_t>(seen_in_.size(), size.area()));
    if (size.contains(start)) seen_in_[size.number(start)] = search_;
    queue_.assign(1, {start, 0});
  }

  Found way_to(std::size_t goal) {
    path_.clear();
    for (std::size_t i = goal; i != 0; i = queue_[i].parent) path_.push_back(queue_[i].cell);
    std::reverse(path_.begin(), path_.end());
    return {queue_[goal].cell, path_};
  }

  std::vector<std::uint32_t> seen_in_;  ///< For each cell, the last search that discovered it.
  std::vector<Discovery> queue_;
  std::vector<Cell> path_;
  std::uint32_t search_ = 0;
};

}  // namespace gridwright
