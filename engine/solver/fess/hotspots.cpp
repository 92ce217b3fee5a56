#include "engine/solver/fess/hotspots.hpp"

#include <algorithm>

#include "engine/solver/fess/target_reach.hpp"

namespace gridwright::fess {

Hotspots::Hotspots(Board& board, Motion motion, const Tiles& targets) : width_(board.floor().count() + 1U) {
  constexpr std::size_t kMostTiles = 500;
  if (width_ > kMostTiles) return;
  board.set({});
  const TargetReach unbarred(board, motion, targets);
  Tiles tiles;
  for (Tile tile = 0; tile < board.floor().count(); ++tile) {
    if (unbarred.from(tile) != 0 && std::ranges::count(targets, tile) == 0) tiles.push_back(tile);
  }
  clashes_.resize(width_ * width_);
  for (const Tile bar : tiles) {
    if (board.is_out_of_time()) return;
    board.set({&bar, 1});
    const TargetReach barred(board, motion, targets);
    for (const Tile box : tiles) {
      if (box == bar || barred.from(box) == unbarred.from(box)) continue;
      ++clashes_[bar * width_ + box];
      ++clashes_[box * width_ + bar];
    }
  }
}

int Hotspots::sum(std::span<const Tile> boxes, std::vector<std::uint16_t>& by_tile) const {
  by_tile.assign(width_, 0);
  if (clashes_.empty()) return 0;
  for (const Tile box : boxes) {
    std::transform(by_tile.begin(), by_tile.end(), &clashes_[box * width_], by_tile.begin(),
                   [](std::uint16_t sum, std::uint8_t more) { return static_cast<std::uint16_t>(sum + more); });
  }
  int twice = 0;
  for (const Tile box : boxes) twice += by_tile[box];
  return twice / 2;
}

}  // namespace gridwright::fess
