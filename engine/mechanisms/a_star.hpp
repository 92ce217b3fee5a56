#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "engine/base/cell.hpp"

namespace gridwright {

/// A* on a four-connected grid with the Manhattan heuristic. Keeps its memory between searches and never clears it,
/// so a search costs the cells that it visits.
class AStar {
 public:
  /// The first cell of a shortest way, or nothing if there is none or `start` is the goal. Neighbours are tried in the
  /// order of `steps`, equal estimates in order of insertion, and a cell's parent gives way only to a shorter way.
  /// `blocked(Cell, Offset)` is told the step that would enter the cell, or none when it is asked about the goal.
  template <class Blocked>
  std::optional<Cell> first_step(Size size, Cell start, Cell goal, const std::array<Offset, 4>& steps,
                                 Blocked blocked) {
    if (start == goal || !size.contains(goal) || blocked(goal, Offset{})) return std::nullopt;
    begin(size, start);
    // A step leaves the estimate as it is or adds 2, so two queues stand in for a heap.
    while (!now_.empty()) {
      for (std::size_t i = 0; i < now_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows in the loop
        const Cell cell = now_[i];
        const Node node = nodes_[size.number(cell)];
        if (cell == goal) return start + node.first;
        for (const Offset step : steps) {
          const Cell next = cell + step;
          if (!size.contains(next)) continue;
          Node& reached = nodes_[size.number(next)];
          if ((reached.search == search_ && reached.cost <= node.cost + 1) || blocked(next, step)) continue;
          reached = {search_, node.cost + 1, cell == start ? step : node.first};
          (distance(next, goal) < distance(cell, goal) ? now_ : later_).push_back(next);
        }
      }
      now_.swap(later_);
      later_.clear();
    }
    return std::nullopt;
  }

 private:
  struct Node {
    std::uint32_t search = 0;  ///< The rest is meaningless unless this is the current search.
    std::uint32_t cost = 0;
    Offset first;
  };

  static int distance(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

  void begin(Size size, Cell start) {
    if (++search_ == 0) {
      nodes_.clear();
      search_ = 1;
    }
    nodes_.resize(std::max<std::size_t>(nodes_.size(), size.area()));
    nodes_[size.number(start)] = {search_, 0, {}};
    now_.assign(1, start);
    later_.clear();
  }

  std::vector<Node> nodes_;
  std::vector<Cell> now_;
  std::vector<Cell> later_;
  std::uint32_t search_ = 0;
};

}  // namespace gridwright
