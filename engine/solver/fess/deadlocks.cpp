#include "engine/solver/fess/deadlocks.hpp"

#include <algorithm>
#include <utility>

namespace gridwright::fess {
namespace {

constexpr std::size_t kReachBytesPerTile = 50;
constexpr std::size_t kMostReachBytes = 8U << 20U;

}  // namespace

Deadlocks::Deadlocks(Board& board, Motion motion, Tiles targets)
    : board_(&board),
      motion_(motion),
      targets_(std::move(targets)),
      target_numbers_(board.floor().count() + 1U, -1),
      paths_(board),
      is_frozen_(target_numbers_.size()) {
  board.set({});
  until_target_ = live_ = TargetReach(board, motion, targets_).live_sides();
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    target_numbers_[targets_[i]] = static_cast<int>(i);
    until_target_[targets_[i]] |= kEndsPath;
  }
  is_frozen_[board.floor().nowhere()] = 1;
}

std::uint64_t Deadlocks::bytes() const {
  return findings_.bytes() + reaches_.size() * live_.size() * kReachBytesPerTile;
}

bool Deadlocks::is_dead(const Position& position, Tile moved) {
  if (freezes_off_target(position.boxes) || !has_matching(position)) return true;
  return motion_ == Motion::push && has_dead_corral(position, moved);
}

/// Whether walls, frozen boxes or dead tiles keep the agent from moving a box from this side.
bool Deadlocks::is_held(Tile box, unsigned side) const {
  const Floor& floor = board_->floor();
  const Tile to = floor.ahead(motion_, box, side);
  const Tile agent = floor.beside(motion_ == Motion::push ? box : to, side);
  return is_frozen_[to] != 0 || is_frozen_[agent] != 0 || (live_[to] & (1U << side)) == 0;
}

/// Takes all boxes for frozen, and thaws those that could move until none is left to thaw.
bool Deadlocks::freezes_off_target(const Tiles& boxes) {
  frozen_ = boxes;
  for (const Tile box : boxes) is_frozen_[box] = 1;
  const auto thaws = [&](Tile box) {
    if (is_held(box, 0) && is_held(box, 1) && is_held(box, 2) && is_held(box, 3)) return false;
    is_frozen_[box] = 0;
    return true;
  };
  do {
    board_->spend(frozen_.size());
  } while (std::erase_if(frozen_, thaws) > 0);
  for (const Tile box : frozen_) is_frozen_[box] = 0;
  return !std::ranges::all_of(frozen_, [&](Tile box) { return is_target(box); });
}

/// With the boxes last found frozen as walls.
bool Deadlocks::has_matching(const Position& position) {
  if (reaches_.size() * live_.size() * kReachBytesPerTile > kMostReachBytes) reaches_.clear();
  board_->set(frozen_);
  const TargetReach& reach =
      reaches_.try_emplace(board_->floor().code(frozen_), *board_, motion_, targets_).first->second;
  taken_.assign(targets_.size(), false);
  choices_.clear();
  for (const Tile box : position.boxes) {
    if (board_->is_blocked(box)) {
      taken_[static_cast<std::size_t>(target_numbers_[box])] = true;
    } else {
      choices_.push_back(reach.from(box, position.agent));
    }
  }
  board_->spend(choices_.size() * (4 + choices_.size() / 8));
  return matching_.exists(choices_, taken_);
}

/// A corral is a region that the agent cannot walk into. Its fence is tried with all other boxes gone.
bool Deadlocks::has_dead_corral(const Position& position, Tile moved) {
  const Floor& floor = board_->floor();
  board_->enter(position);
  if (static_cast<std::size_t>(board_->area()) + position.boxes.size() == floor.count()) return false;
  std::vector<Tiles> fences;
  const auto add = [&](Tiles fence) {
    if (fence.size() > 1 && std::ranges::find(fences, fence) == fences.end()) fences.push_back(std::move(fence));
  };
  for (const Tile next : floor.links(moved)) {
    if (!board_->is_blocked(next) && board_->region(next) == 0) add(fence_of(next, false));
  }
  add(fence_of(moved, true));
  return std::ranges::any_of(fences, [&](const Tiles& fence) { return judge({fence, position.agent}) == kDead; });
}

/// The boxes around a corral, in order. With its neighbours, it takes in all boxes and corrals that touch those.
Tiles Deadlocks::fence_of(Tile inside, bool takes_neighbours) {
  std::vector<bool> is_seen(live_.size());
  is_seen[inside] = true;
  Tiles queue{inside};
  Tiles fence;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (board_->is_blocked(queue[next])) {
      fence.push_back(queue[next]);
      if (!takes_neighbours) continue;
    }
    for (const Tile tile : board_->floor().links(queue[next])) {
      if (board_->region(tile) == 0 && !is_seen[tile]) queue.push_back(tile);
      is_seen[tile] = true;
    }
  }
  board_->spend(16 + 2 * queue.size());
  if (fence.size() == queue.size()) return {};
  std::ranges::sort(fence);
  return fence;
}

Deadlocks::Finding Deadlocks::judge(const Position& part) {
  const std::uint64_t hash = board_->enter(part);
  if (const std::uint32_t known = findings_.find(hash); known != HashIndex::kAbsent) return static_cast<Finding>(known);
  const Finding finding = search(part);
  findings_.set(hash, finding);
  return finding;
}

/// Breadth-first over single pushes, with each box gone as soon as it has a clear way to a target.
Deadlocks::Finding Deadlocks::search(const Position& part) {
  std::vector<Position> open{part};
  std::vector<std::uint64_t> seen;
  int left = 30;
  for (std::size_t next = 0; next < open.size(); ++next) {
    Position position = std::move(open[next]);
    if (freezes_off_target(position.boxes)) continue;
    const std::uint64_t hash = board_->enter(position);
    const std::uint32_t known = findings_.find(hash);
    if (known == kAlive) return kAlive;
    if (known == kDead || std::ranges::find(seen, hash) != seen.end()) continue;
    if (known == kUnsettled || --left < 0) return kUnsettled;
    seen.push_back(hash);
    const std::size_t before = position.boxes.size();
    if (clear_away(position)) return kAlive;
    if (position.boxes.size() == before) {
      add_pushes(position, open);
    } else if (const Finding rest = judge(position); rest != kDead) {
      return rest;
    }
  }
  for (const std::uint64_t hash : seen) findings_.set(hash, kDead);
  return kDead;
}

/// Takes off the board the boxes that can be pushed to a target. True if the rest are no trouble.
bool Deadlocks::clear_away(Position& part) {
  const auto goes = [&](Tile box) {
    if (!can_move(*board_, motion_, box, live_)) return false;
    const std::span<const BoxPaths::Arrival> arrivals = paths_.of(motion_, box, part.agent, until_target_);
    if (!is_target(arrivals.back().box)) return false;
    board_->lift(box);
    return true;
  };
  if (std::erase_if(part.boxes, goes) > 0) return part.boxes.empty();
  const auto is_open = [&](Tile target) { return board_->is_blocked(target) || board_->region(target) == 1; };
  return std::ranges::all_of(part.boxes, [&](Tile box) { return is_target(box); }) &&
         std::ranges::all_of(targets_, is_open);
}

void Deadlocks::add_pushes(const Position& part, std::vector<Position>& found) {
  const Floor& floor = board_->floor();
  for (std::size_t i = 0; i < part.boxes.size(); ++i) {
    const Tile box = part.boxes[i];
    for (unsigned side = 0; side < 4; ++side) {
      const Tile to = floor.ahead(motion_, box, side);
      if (board_->region(floor.beside(box, side)) != 1 || board_->is_blocked(to) || (live_[to] & (1U << side)) == 0)
        continue;
      found.push_back({part.boxes, box});
      found.back().boxes[i] = to;
      board_->spend(8);
    }
  }
}

}  // namespace gridwright::fess
