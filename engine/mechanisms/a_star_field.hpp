#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/mechanisms/distance_field.hpp"
#include "engine/mechanisms/paths.hpp"

namespace gridwright {

/// The step that AStar would take from any cell, read from one DistanceField.
///
/// AStar finishes with every estimate before it starts on the next, and within one goes breadth first. So of the
/// shortest ways it takes the one whose last step away from the goal is nearest to the end, then whose last but one is,
/// and so on; and of those, the first in the order of its steps.
class AStarField {
 public:
  /// Call when the distance field is reset.
  void reset() { done_ = 0; }

  /// For a cell other than the goal, whose distance has been found.
  template <class Blocked>
  Offset first_step(const DistanceField& field, Size size, Cell from, const std::array<Offset, 4>& steps,
                    Blocked&& blocked) {
    const std::vector<Cell>& cells = field.cells();
    const Cell goal = cells.front();
    const auto choose = [&](Cell cell) {
      Choice best;
      for (const Offset step : steps) {
        if (!field.starts_shortest_path(cell, step, blocked)) continue;
        const bool is_away = manhattan_distance(cell + step, goal) > manhattan_distance(cell, goal);
        const std::uint32_t onward = last_detour_[size.number(cell + step)];
        const Choice choice{step, is_away ? Detour{onward, field.known_distance(cell)} : detours_[onward],
                            is_away ? kNew : onward};
        if (best.step == Offset{} || is_later(choice.detour, best.detour)) best = choice;
      }
      return best;
    };
    if (done_ == 0) {
      if (last_detour_.size() < size.area()) last_detour_.resize(size.area());
      detours_.assign(1, {});
      last_detour_[size.number(cells[done_++])] = 0;
    }
    for (; field.known_distance(cells[done_]) < field.known_distance(from); ++done_) {
      const Choice choice = choose(cells[done_]);
      last_detour_[size.number(cells[done_])] =
          choice.number != kNew ? choice.number : static_cast<std::uint32_t>(detours_.size());
      if (choice.number == kNew) detours_.push_back(choice.detour);
    }
    return choose(from).step;
  }

 private:
  static constexpr std::uint32_t kNew = ~0U;

  /// A step away from the goal, in a list of those that are still to come. Number 0 ends every list.
  struct Detour {
    std::uint32_t next = 0;
    int distance = 0;
  };
  struct Choice {
    Offset step{};
    Detour detour{};
    std::uint32_t number = 0;
  };

  /// The lists are equally long, and the difference nearest to the goal decides.
  bool is_later(Detour a, Detour b) const {
    bool later = a.distance < b.distance;
    while (a.next != b.next) {
      a = detours_[a.next];
      b = detours_[b.next];
      if (a.distance != b.distance) later = a.distance < b.distance;
    }
    return later;
  }

  std::vector<std::uint32_t> last_detour_;  ///< By cell number: the head of its best way's list.
  std::vector<Detour> detours_;
  std::size_t done_ = 0;
};

}  // namespace gridwright
