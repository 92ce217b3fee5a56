#pragma once

#include <cstdint>
#include <vector>

#include "engine/solver/fess/frozen_boxes.hpp"
#include "engine/solver/fess/hash_index.hpp"
#include "engine/solver/fess/patterns.hpp"

namespace gridwright::fess {

/// Tells positions from which the boxes cannot all be taken to targets, by small searches of some of their boxes.
/// It may be wrong either way. Each call sets the board up as it needs.
class Deadlocks {
 public:
  Deadlocks(Board& board, Motion motion, Tiles targets);

  Motion motion() const { return frozen_.motion(); }
  const Tiles& targets() const { return frozen_.targets(); }
  const SideMasks& live_sides() const { return frozen_.live_sides(); }

  /// Of a position just after a box has come to `moved`.
  bool is_dead(const Position& position, Tile moved);
  /// With no search.
  bool is_plainly_dead(const Position& position);
  bool is_known_dead(const Position& position) const { return patterns_.match(position); }
  /// Looks harder at a cluster of boxes, another each time, and learns it if it is stuck.
  void study(const Position& position);
  std::uint64_t bytes() const { return frozen_.bytes() + patterns_.bytes() + findings_.bytes(); }

 private:
  enum Finding : std::uint32_t { kAlive, kDead, kUnsettled };

  bool has_dead_corral(const Position& position, Tile moved);
  Tiles fence_of(Tile inside, bool takes_neighbours);
  Tiles boxes_nearest(Tile tile, std::size_t count);
  bool is_stuck(const Position& part, std::uint32_t patience);
  Finding judge(const Position& part);
  Finding search(const Position& part);
  bool clear_away(Position& part);
  void add_children(const Position& part, std::vector<Position>& found);

  Board* board_;
  FrozenBoxes frozen_;
  Patterns patterns_;
  BoxPaths paths_;
  SideMasks until_target_;
  HashIndex findings_;          ///< A finding, or from kUnsettled up the patience that did not settle it.
  std::uint32_t patience_ = 0;  ///< The positions that the search under way may still expand.
  std::uint64_t studies_ = 0;
  std::vector<std::uint8_t> is_seen_;
  Tiles queue_;
  std::vector<Move> steps_;
};

}  // namespace gridwright::fess
