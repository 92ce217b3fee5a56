#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "engine/solver/fess/target_reach.hpp"

namespace gridwright::fess {

/// Finds the boxes that can never move again, and whether the rest can get round them to targets of their own.
class FrozenBoxes {
 public:
  FrozenBoxes(Board& board, Motion motion, Tiles targets);

  Motion motion() const { return motion_; }
  const Tiles& targets() const { return targets_; }
  bool is_target(Tile tile) const { return target_numbers_[tile] >= 0; }
  /// Where a lone box is not lost.
  const SideMasks& live_sides() const { return live_; }

  /// False if one is frozen off the targets.
  bool find(const Tiles& boxes);
  /// These two are of the boxes last found.
  bool is_any() const { return !frozen_.empty(); }
  bool leave_a_matching(const Position& position);
  std::uint64_t bytes() const;

 private:
  bool is_held(Tile box, unsigned side) const;

  Board* board_;
  Motion motion_;
  Tiles targets_;
  std::vector<int> target_numbers_;  ///< By tile.
  SideMasks live_;

  Tiles frozen_;
  std::vector<std::uint8_t> is_frozen_;
  std::unordered_map<std::uint64_t, TargetReach> reaches_;  ///< By the hash of the frozen boxes.
  Matching matching_;
  std::vector<TargetSet> choices_;
  std::vector<bool> taken_;
};

}  // namespace gridwright::fess
