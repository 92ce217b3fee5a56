#include "engine/solver/fess/loops.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace gridwright::fess {
namespace {

constexpr std::array<Offset, 8> kAllAround{{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

}  // namespace

Loops::Loops(Board& board) : board_(&board), nowhere_(board.floor().nowhere()), around_(nowhere_) {
  const FloorPlan& plan = board.floor().plan();
  heads_.assign(nowhere_ + 1U, nowhere_);
  // Each wall beside the floor starts as an island, and is joined to those that it touches.
  std::map<std::pair<int, int>, Thing> walls;
  const auto thing_at = [&](Cell cell) {
    if (plan.tile(cell) != plan.nowhere()) return static_cast<Thing>(plan.tile(cell));
    const auto [wall, is_new] = walls.try_emplace({cell.x, cell.y}, static_cast<Thing>(heads_.size()));
    if (is_new) heads_.push_back(wall->second);
    return wall->second;
  };
  for (Tile tile = 0; tile < nowhere_; ++tile) {
    for (std::size_t i = 0; i < kAllAround.size(); ++i) around_[tile][i] = thing_at(plan.cell(tile) + kAllAround[i]);
  }
  for (const auto& [place, wall] : walls) {
    for (const Offset offset : kAllAround) {
      const Cell cell = Cell{place.first, place.second} + offset;
      const auto next = walls.find({cell.x, cell.y});
      if (next != walls.end()) join(head_of(wall), head_of(next->second));
    }
  }
  for (std::array<Thing, 8>& things : around_) {
    for (Thing& thing : things) thing = is_walled(thing) ? head_of(thing) : thing;
  }
  board.spend(64 * walls.size() + 8 * around_.size());
}

/// Walls have higher numbers than boxes, so a chain's head is a wall if it has one.
Loops::Thing Loops::join(Thing one, Thing other) { return heads_[std::min(one, other)] = std::max(one, other); }

Loops::Thing Loops::head_of(Thing thing) const {
  while (heads_[thing] != thing) thing = heads_[thing];
  return thing;
}

int Loops::shut_by(std::span<const Tile> boxes, Tile lifted) {
  std::fill_n(heads_.begin(), nowhere_, nowhere_);
  for (const Thing island : joined_) heads_[island] = island;
  joined_.clear();
  for (const Tile box : boxes) {
    if (box == lifted) continue;
    Thing own = heads_[box] = box;
    for (const Thing next : around_[box]) {
      const Thing other = head_of(next);
      if (other == nowhere_ || other == own) continue;
      if (is_walled(own) && is_walled(other)) joined_.push_back(std::min(own, other));
      own = join(own, other);
    }
  }
  board_->spend(4 * boxes.size());
  return static_cast<int>(joined_.size());
}

int Loops::shut_too_by(Tile box) const {
  std::array<Thing, 8> islands{};
  std::size_t count = 0;
  for (const Thing next : around_[box]) {
    const Thing head = head_of(next);
    if (is_walled(head) && std::find(islands.data(), islands.data() + count, head) == islands.data() + count)
      islands[count++] = head;
  }
  board_->spend(3);
  return std::max(0, static_cast<int>(count) - 1);
}

}  // namespace gridwright::fess
