#include "engine/solver/fess/patterns.hpp"

#include <algorithm>
#include <utility>

namespace gridwright::fess {

void Patterns::add(const Position& stuck) {
  if (stuck.boxes.empty() || match(stuck)) return;
  board_->enter(stuck);
  Pattern pattern{stuck.boxes, std::vector<bool>(by_tile_.size())};
  for (Tile tile = 0; tile < board_->floor().count(); ++tile) pattern.region[tile] = board_->region(tile) == 1;
  const Tile rarest = std::ranges::min(stuck.boxes, {}, [&](Tile box) { return by_tile_[box].size(); });
  by_tile_[rarest].push_back(std::move(pattern));
  bytes_ += 2 * sizeof(Pattern) + by_tile_.size() / 8;
}

bool Patterns::match(const Position& position) const {
  if (bytes_ == 0) return false;
  board_->set(position.boxes);
  const auto fits = [&](const Pattern& pattern) {
    return std::ranges::all_of(pattern.boxes, [&](Tile tile) { return board_->is_blocked(tile); }) &&
           pattern.region[position.agent];
  };
  return std::ranges::any_of(position.boxes, [&](Tile box) {
    board_->spend(1 + by_tile_[box].size());
    return std::ranges::any_of(by_tile_[box], fits);
  });
}

}  // namespace gridwright::fess
