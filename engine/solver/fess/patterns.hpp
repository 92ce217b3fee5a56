#pragma once

#include <cstdint>
#include <vector>

#include "engine/solver/fess/board.hpp"

namespace gridwright::fess {

/// Sets of boxes that have been found stuck, whatever else is on the board.
class Patterns {
 public:
  explicit Patterns(Board& board) : board_(&board), by_tile_(board.floor().count() + 1U) {}

  /// They count as stuck while the agent is in the region that it has among them alone.
  void add(const Position& stuck);
  bool match(const Position& position) const;
  std::uint64_t bytes() const { return bytes_; }

 private:
  struct Pattern {
    Tiles boxes{};
    std::vector<bool> region{};
  };

  Board* board_;
  std::vector<std::vector<Pattern>> by_tile_;  ///< Each under one of its boxes.
  std::uint64_t bytes_ = 0;
};

}  // namespace gridwright::fess
