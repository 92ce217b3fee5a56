#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "engine/solver/fess/deadlocks.hpp"
#include "engine/solver/fess/hotspots.hpp"

namespace gridwright::fess {

/// A level played forwards, by pushes to its goals, or backwards, by pulls to where its boxes start. It has what all
/// searches in that direction share.
class Direction {
 public:
  Direction(Board& board, Motion motion, Tiles targets)
      : board_(&board), deadlocks_(board, motion, std::move(targets)) {}

  Board& board() const { return *board_; }
  Motion motion() const { return deadlocks_.motion(); }
  const Tiles& targets() const { return deadlocks_.targets(); }
  const SideMasks& live_sides() const { return deadlocks_.live_sides(); }
  Deadlocks& deadlocks() { return deadlocks_; }
  const Hotspots& hotspots() { return hotspots_ ? *hotspots_ : hotspots_.emplace(*board_, motion(), targets()); }
  std::uint64_t bytes() const { return deadlocks_.bytes() + (hotspots_ ? hotspots_->bytes() : 0); }

 private:
  Board* board_;
  Deadlocks deadlocks_;
  std::optional<Hotspots> hotspots_;
};

}  // namespace gridwright::fess
