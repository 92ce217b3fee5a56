#include "engine/solver/fess/deadlocks.hpp"

#include <algorithm>
#include <utility>

namespace gridwright::fess {
namespace {

constexpr std::uint32_t kCorralPatience = 8;
constexpr std::uint32_t kStudyPatience = 300;
constexpr std::size_t kLongestFence = 20;
constexpr std::size_t kSmallestCluster = 4;
constexpr std::size_t kClusterSizes = 6;

}  // namespace

Deadlocks::Deadlocks(Board& board, Motion motion, Tiles targets)
    : board_(&board),
      frozen_(board, motion, std::move(targets)),
      patterns_(board),
      paths_(board),
      until_target_(live_sides()) {
  for (const Tile target : frozen_.targets()) until_target_[target] |= kEndsPath;
}

bool Deadlocks::is_dead(const Position& position, Tile moved) {
  return !frozen_.find(position.boxes) || patterns_.match(position) || !frozen_.leave_a_matching(position) ||
         (motion() == Motion::push && has_dead_corral(position, moved));
}

/// A corral is a region that the agent cannot walk into. Its fence is tried with all other boxes gone.
bool Deadlocks::has_dead_corral(const Position& position, Tile moved) {
  const Floor& floor = board_->floor();
  board_->enter(position);
  if (static_cast<std::size_t>(board_->area()) + position.boxes.size() == floor.count()) return false;
  std::vector<Tiles> fences;
  const auto add = [&](Tiles fence) {
    if (fence.size() > 1 && fence.size() <= kLongestFence && std::ranges::find(fences, fence) == fences.end())
      fences.push_back(std::move(fence));
  };
  for (const Tile next : floor.links(moved)) {
    if (!board_->is_blocked(next) && board_->region(next) == 0) add(fence_of(next, false));
  }
  add(fence_of(moved, true));
  return std::ranges::any_of(fences, [&](Tiles& fence) {
    return is_stuck({std::move(fence), position.agent}, kCorralPatience);
  });
}

/// The boxes around a corral, in order. With its neighbours, it takes in all boxes and corrals that touch those.
Tiles Deadlocks::fence_of(Tile inside, bool takes_neighbours) {
  is_seen_.assign(until_target_.size(), 0);
  is_seen_[inside] = 1;
  queue_.assign(1, inside);
  Tiles fence;
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    if (board_->is_blocked(queue_[next])) {
      fence.push_back(queue_[next]);
      if (!takes_neighbours) continue;
    }
    for (const Tile tile : board_->floor().links(queue_[next])) {
      if (board_->region(tile) != 1 && std::exchange(is_seen_[tile], 1) == 0) queue_.push_back(tile);
    }
  }
  board_->spend(16 + 3 * queue_.size());
  if (fence.size() == queue_.size()) return {};
  std::ranges::sort(fence);
  return fence;
}

void Deadlocks::study(const Position& position) {
  Position core = position;
  for (std::size_t before = 0; before != core.boxes.size();) {
    before = core.boxes.size();
    board_->enter(core);
    if (clear_away(core) || board_->is_out_of_time()) return;
  }
  const std::uint64_t pick = scrambled(++studies_) >> 32U;
  const Tile centre = core.boxes[pick / kClusterSizes % core.boxes.size()];
  Position part{boxes_nearest(centre, kSmallestCluster + pick % kClusterSizes), core.agent};
  if (!is_stuck(part, kStudyPatience)) return;
  for (std::size_t i = part.boxes.size(); i-- > 0;) {
    Position fewer = part;
    fewer.boxes.erase(fewer.boxes.begin() + static_cast<std::ptrdiff_t>(i));
    if (is_stuck(fewer, kStudyPatience)) part = std::move(fewer);
  }
  patterns_.add(part);
}

Tiles Deadlocks::boxes_nearest(Tile tile, std::size_t count) {
  is_seen_.assign(until_target_.size(), 0);
  is_seen_[tile] = 1;
  queue_.assign(1, tile);
  Tiles boxes;
  for (std::size_t next = 0; next < queue_.size() && boxes.size() < count; ++next) {
    if (board_->is_blocked(queue_[next])) boxes.push_back(queue_[next]);
    for (const Tile linked : board_->floor().links(queue_[next])) {
      if (std::exchange(is_seen_[linked], 1) == 0) queue_.push_back(linked);
    }
  }
  board_->spend(3 * queue_.size());
  return boxes;
}

bool Deadlocks::is_stuck(const Position& part, std::uint32_t patience) {
  patience_ = patience;
  return judge(part) == kDead;
}

Deadlocks::Finding Deadlocks::judge(const Position& part) {
  const std::uint64_t hash = board_->enter(part);
  const std::uint32_t known = findings_.find(hash);
  const std::uint32_t unsettled = kUnsettled + patience_;
  if (known < kUnsettled) return static_cast<Finding>(known);
  if (known != HashIndex::kAbsent && known >= unsettled) return kUnsettled;
  const Finding finding = search(part);
  findings_.set(hash, finding == kUnsettled ? unsettled : std::uint32_t{finding});
  return finding;
}

bool Deadlocks::is_plainly_dead(const Position& position) {
  return !frozen_.find(position.boxes) || patterns_.match(position) ||
         (frozen_.is_any() && !frozen_.leave_a_matching(position));
}

/// Breadth-first over single steps of boxes, with each box gone as soon as it has a clear way to a target.
Deadlocks::Finding Deadlocks::search(const Position& part) {
  std::vector<Position> open{part};
  std::vector<std::uint64_t> seen;
  for (std::size_t next = 0; next < open.size(); ++next) {
    Position position = std::move(open[next]);
    if (is_plainly_dead(position)) continue;
    const std::uint64_t hash = board_->enter(position);
    const std::uint32_t known = findings_.find(hash);
    if (known == kAlive) return kAlive;
    if (known == kDead || std::ranges::find(seen, hash) != seen.end()) continue;
    if (patience_ == 0 || board_->is_out_of_time()) return kUnsettled;
    --patience_;
    seen.push_back(hash);
    const std::size_t before = position.boxes.size();
    if (clear_away(position)) return kAlive;
    if (position.boxes.size() == before) {
      add_children(position, open);
    } else if (const Finding rest = judge(position); rest != kDead) {
      return rest;
    }
  }
  for (const std::uint64_t hash : seen) findings_.set(hash, kDead);
  return kDead;
}

/// Takes off the board the boxes that can be moved to a target. True if the rest are no trouble.
bool Deadlocks::clear_away(Position& part) {
  const auto goes = [&](Tile box) {
    if (!can_move(*board_, motion(), box, live_sides())) return false;
    if (!frozen_.is_target(paths_.of(motion(), box, part.agent, until_target_).back().box)) return false;
    board_->lift(box);
    return true;
  };
  if (std::erase_if(part.boxes, goes) > 0) return part.boxes.empty();
  return std::ranges::all_of(part.boxes, [&](Tile box) { return frozen_.is_target(box); });
}

void Deadlocks::add_children(const Position& part, std::vector<Position>& found) {
  steps_.clear();
  add_steps(*board_, motion(), part.boxes, live_sides(), steps_);
  for (const Move step : steps_) found.emplace_back(part).apply(step);
  board_->spend(12 * steps_.size());
}

}  // namespace gridwright::fess
