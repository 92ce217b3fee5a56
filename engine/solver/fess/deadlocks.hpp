#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "engine/solver/fess/hash_index.hpp"
#include "engine/solver/fess/target_reach.hpp"

namespace gridwright::fess {

/// Tells positions from which the boxes cannot all be taken to targets. It may be wrong either way.
class Deadlocks {
 public:
  Deadlocks(Board& board, Motion motion, Tiles targets);

  Motion motion() const { return motion_; }
  const Tiles& targets() const { return targets_; }
  const SideMasks& live_sides() const { return live_; }
  /// Of a position just after a box has come to `moved`. It sets the board up as it needs.
  bool is_dead(const Position& position, Tile moved);
  std::uint64_t bytes() const;

 private:
  enum Finding : std::uint32_t { kAlive, kDead, kUnsettled };

  bool is_target(Tile tile) const { return target_numbers_[tile] >= 0; }
  bool is_held(Tile box, unsigned side) const;
  bool freezes_off_target(const Tiles& boxes);
  bool has_matching(const Position& position);
  bool has_dead_corral(const Position& position, Tile moved);
  Tiles fence_of(Tile inside, bool takes_neighbours);
  Finding judge(const Position& part);
  Finding search(const Position& part);
  bool clear_away(Position& part);
  void add_pushes(const Position& part, std::vector<Position>& found);

  Board* board_;
  Motion motion_;
  Tiles targets_;
  std::vector<int> target_numbers_;  ///< By tile.
  BoxPaths paths_;
  SideMasks live_;
  SideMasks until_target_;

  Tiles frozen_;
  std::vector<std::uint8_t> is_frozen_;
  std::unordered_map<std::uint64_t, TargetReach> reaches_;  ///< By the hash of the frozen boxes.
  Matching matching_;
  std::vector<TargetSet> choices_;
  std::vector<bool> taken_;
  HashIndex findings_;
};

}  // namespace gridwright::fess
