#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solver/fess/box_paths.hpp"

namespace gridwright::fess {

/// Some of a list of targets. Those whose places in it differ by 64 share a bit, which can only allow more.
using TargetSet = std::uint64_t;

constexpr TargetSet target_bit(std::size_t target) { return TargetSet{1} << (target % 64); }

/// The targets that a lone box can be taken to from each tile, if the boxes on a board are walls.
class TargetReach {
 public:
  TargetReach(Board& board, Motion motion, std::span<const Tile> targets);

  TargetSet from(Tile box, Tile agent) const { return from_sides(box, cuts_.sides(box, agent)); }
  /// With the agent wherever is best.
  TargetSet from(Tile box) const { return from_sides(box, kAllSides); }
  /// Where a box is not lost.
  SideMasks live_sides() const;

 private:
  TargetSet from_sides(Tile box, unsigned sides) const;

  Cuts cuts_;
  std::vector<std::array<TargetSet, 4>> sets_;  ///< By tile and the agent's side.
  std::vector<TargetSet> own_;                  ///< By tile: the target that it is.
};

/// Gives boxes targets of their own, by augmenting paths.
class Matching {
 public:
  /// Whether each box can have one of its choices, out of so many targets. Those that are `taken` are not to be had.
  bool exists(std::span<const TargetSet> choices, const std::vector<bool>& taken);

 private:
  bool place(std::size_t box);

  std::span<const TargetSet> choices_;
  std::vector<int> owners_;
  std::vector<std::size_t> tried_for_;
  std::size_t round_ = 0;
};

}  // namespace gridwright::fess
