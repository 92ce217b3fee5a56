#include "engine/solver/fess/board.hpp"

#include <algorithm>
#include <bit>

namespace gridwright::fess {

Board::Board(const Floor& floor)
    : floor_(&floor), blocked_(floor.count() + 1U), regions_(blocked_.size()), queue_(blocked_.size()) {
  set({});
}

void Board::set(std::span<const Tile> boxes) {
  std::ranges::fill(blocked_, 0);
  put(floor_->nowhere());
  for (const Tile box : boxes) put(box);
  spend(4);
}

std::span<const Tile> Board::fill(Tile from, Tile number) {
  std::size_t size = 0;
  queue_[size++] = from;
  regions_[from] = number;
  for (std::size_t next = 0; next < size; ++next) {
    for (const Tile tile : floor_->links(queue_[next])) {
      if ((regions_[tile] | blocked_[tile]) != 0) continue;
      regions_[tile] = number;
      queue_[size++] = tile;
    }
  }
  spend(size);
  return {queue_.data(), size};
}

std::uint64_t Board::flood(Tile agent) {
  std::ranges::fill(regions_, 0);
  const std::span<const Tile> region = fill(agent, 1);
  area_ = static_cast<int>(region.size());
  return std::rotl(floor_->code(std::ranges::min(region)), 29);
}

int Board::flood_the_rest() {
  Tile count = 1;
  for (Tile tile = 0; tile < floor_->count(); ++tile) {
    if ((regions_[tile] | blocked_[tile]) == 0) fill(tile, ++count);
  }
  return count;
}

std::uint64_t Board::enter(const Position& position) {
  set(position.boxes);
  return floor_->code(position.boxes) + flood(position.agent);
}

}  // namespace gridwright::fess
