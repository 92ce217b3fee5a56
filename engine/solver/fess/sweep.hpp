#pragma once

#include <cstddef>
#include <vector>

#include "engine/solver/fess/direction.hpp"
#include "engine/solver/fess/move_tree.hpp"

namespace gridwright::fess {

/// Breadth-first by single steps of boxes. One from each end suits small crowded levels, where features mislead but
/// few positions are alive.
class Sweep {
 public:
  Sweep(Direction& direction, Referee& referee, const std::vector<Situation>& roots);

  /// Tries one move, and returns the node that it has added, if any.
  Node step();
  Motion motion() const { return direction_->motion(); }
  const MoveTree& tree() const { return tree_; }
  /// The nodes with moves still to try.
  std::size_t waiting() const { return tree_.size() - next_ + (moves_.empty() ? 0 : 1); }

 private:
  Direction* direction_;
  Referee* referee_;
  MoveTree tree_;
  Node next_ = 0;
  std::vector<Move> moves_;  ///< Of the node before the next.
  Situation situation_;
  Position planned_;
};

}  // namespace gridwright::fess
