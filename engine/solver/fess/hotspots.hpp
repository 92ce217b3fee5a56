#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solver/fess/board.hpp"

namespace gridwright::fess {

/// Which boxes are in each other's way: one bars another if, as a wall, it would keep it from some target.
class Hotspots {
 public:
  /// Finds none on a large floor, as the table costs the square of its tiles.
  Hotspots(Board& board, Motion motion, const Tiles& targets);

  /// How many of two boxes bar the other.
  int between(Tile one, Tile other) const { return clashes_.empty() ? 0 : clashes_[one * width_ + other]; }
  /// Gives each tile's sum over these boxes, and returns the sum over all their pairs.
  int sum(std::span<const Tile> boxes, std::vector<std::uint16_t>& by_tile) const;
  std::uint64_t bytes() const { return clashes_.size(); }

 private:
  std::size_t width_;
  std::vector<std::uint8_t> clashes_;
};

}  // namespace gridwright::fess
