#pragma once

#include <span>
#include <vector>

#include "engine/mechanisms/push_chain.hpp"
#include "engine/rules/bodies.hpp"

namespace gridwright {

/// Plans a walker's step together with the row of boxes that it pushes. It keeps its memory between plans.
class RowPush {
 public:
  /// Whether the step can be made, as far as anything but `others` is concerned. Those are walkers that move at the
  /// same time. It changes nothing, and tells the observer of a row that cannot move.
  bool plan(const Turn& turn, const Approach& step, std::span<const Entity> others = {});
  /// Of a plan that has succeeded, the nearest first.
  std::span<const Entity> boxes() const { return std::span(moving_).subspan(first_box_); }
  /// Moves the boxes and the walker.
  void commit(Turn& turn) const;

 private:
  /// The boxes on one cell of the row, as places in `moving_`.
  struct Group {
    std::size_t first = 0;
    std::size_t end = 0;
  };

  std::span<const Entity> members(Group group) const {
    return std::span(moving_).subspan(group.first, group.end - group.first);
  }
  Cell cell_beyond(const State& state, Cell cell, Group group) const;
  void add_boxes_at(const World& world, Cell cell, Entity pusher);
  bool is_jammed(const Turn& turn, Group group) const;
  bool can_follow(const Turn& turn);

  Approach step_;
  PushChain<Group> chain_;
  std::vector<Entity> moving_;  ///< The other walkers, then the boxes.
  std::size_t first_box_ = 0;
};

/// The next cell for a piece that walks or is pushed, which may lie across the edge under `wrap`.
Cell next_cell(const State& state, Entity piece, Offset direction);

}  // namespace gridwright
