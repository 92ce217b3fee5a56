#include "engine/solver/fess/board.hpp"

#include <algorithm>
#include <bit>

namespace gridwright::fess {

Board::Board(const Floor& floor)
    : floor_(&floor), blocked_(floor.count() + 1U), regions_(blocked_.size()), queue_(blocked_.size() + 1) {
  set({});
}

void Board::set(std::span<const Tile> boxes) {
  std::ranges::fill(blocked_, 0);
  put(floor_->nowhere());
  for (const Tile box : boxes) put(box);
  spend(4);
}

std::span<const Tile> Board::fill(Tile from, Tile number) {
  Tile* const regions = regions_.data();
  Tile* const queue = queue_.data();
  std::size_t size = 0;
  // Without branches, which the processor could not predict.
  const auto reach = [&](Tile tile) {
    const Tile was = regions[tile];
    regions[tile] = was == 0 ? number : was;
    queue[size] = tile;
    size += was == 0 ? 1 : 0;
  };
  regions[from] = 0;
  reach(from);
  for (std::size_t next = 0; next < size; ++next) {
    const Tile tile = queue[next];
    for (unsigned side = 0; side < 4; ++side) reach(floor_->beside(tile, side));
    for (const Tile linked : floor_->far_links(tile)) reach(linked);
  }
  spend(size);
  return {queue_.data(), size};
}

std::uint64_t Board::flood(Tile agent) {
  regions_ = blocked_;
  const std::span<const Tile> region = fill(agent, 1);
  area_ = static_cast<int>(region.size());
  return std::rotl(floor_->code(std::ranges::min(region)), 29);
}

int Board::flood_the_rest() {
  Tile count = 1;
  for (Tile tile = 0; tile < floor_->count(); ++tile) {
    if (regions_[tile] == 0) fill(tile, ++count);
  }
  return count;
}

void Board::watch(const Deadline& deadline) {
  deadline_ = &deadline;
  next_look_ = 0;
}

bool Board::is_out_of_time() {
  constexpr std::uint64_t kWorkBetweenLooks = 200;
  if (deadline_ == nullptr || work() < next_look_) return false;
  if (deadline_->reached() != Limit::none) return true;
  next_look_ = work() + kWorkBetweenLooks;
  return false;
}

std::uint64_t Board::enter(const Position& position) {
  set(position.boxes);
  return floor_->code(position.boxes) + flood(position.agent);
}

}  // namespace gridwright::fess
