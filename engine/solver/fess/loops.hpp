#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/solver/fess/board.hpp"

namespace gridwright::fess {

/// Counts the ways round that boxes shut. The agent can walk round each island of wall until a chain of boxes, which
/// may touch by their corners, joins it to another.
class Loops {
 public:
  explicit Loops(Board& board);

  /// How many these boxes shut, but for one that has been lifted.
  int shut_by(std::span<const Tile> boxes, Tile lifted);
  /// How many more a further box would.
  int shut_too_by(Tile box) const;

 private:
  /// A tile's number, or above `nowhere` a wall's.
  using Thing = std::uint16_t;

  Thing join(Thing one, Thing other);
  Thing head_of(Thing thing) const;
  bool is_walled(Thing head) const { return head > nowhere_; }

  Board* board_;
  Thing nowhere_;
  std::vector<std::array<Thing, 8>> around_;  ///< By tile.
  std::vector<Thing> heads_;                  ///< Of the chains, as a union-find forest. `nowhere` for a free tile.
  std::vector<Thing> joined_;                 ///< The islands that boxes have joined to others.
};

}  // namespace gridwright::fess
