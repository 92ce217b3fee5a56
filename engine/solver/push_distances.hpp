#pragma once

#include <cstdint>
#include <vector>

#include "engine/solver/floor_plan.hpp"

namespace gridwright {

/// Whether a piece can ever be pushed from a tile toward a side, with room for what pushes it.
inline bool can_push(const FloorPlan& plan, TileNumber from, std::size_t side) {
  const TileNumber behind = plan.neighbours(from)[side ^ 1U];
  return plan.lets_push(from, side) && behind != plan.nowhere() &&
         (plan.lets_walk(behind, side) || plan.relaxation().pushed_at_once > 1);
}

/// The fewest pushes that take a lone piece from each tile to the goals of a floor plan.
class PushDistances {
 public:
  static constexpr std::uint16_t kNever = 0xFFFF;

  /// Given where the pieces start, it takes the tiles that none of them can get to for dead ones.
  PushDistances(const FloorPlan& plan, std::span<const Cell> goals, std::span<const TileNumber> starts = {});
  explicit PushDistances(const FloorPlan& plan) : PushDistances(plan, plan.relaxation().goals) {}

  const std::vector<TileNumber>& goals() const { return goals_; }
  bool is_goal(TileNumber tile) const { return is_goal_[tile] != 0; }
  /// Whether no goal can be reached from a tile. `nowhere` is dead.
  bool is_dead(TileNumber tile) const { return nearest_[tile] == kNever; }
  /// A bit for each side toward which a piece can be pushed from a tile, and still reach a goal.
  unsigned useful_sides(TileNumber tile) const { return useful_sides_[tile]; }
  std::uint16_t to_nearest(TileNumber tile) const { return nearest_[tile]; }
  /// Whether there are few enough goals for `to_each`, which has an entry for each of them.
  bool knows_each() const { return !each_.empty(); }
  const std::uint16_t* to_each(TileNumber tile) const { return &each_[tile * goals_.size()]; }
  std::uint64_t bytes() const { return (nearest_.size() + each_.size()) * sizeof(std::uint16_t) + 2 * is_goal_.size(); }

 private:
  std::vector<TileNumber> goals_;
  std::vector<std::uint8_t> is_goal_;
  std::vector<std::uint8_t> useful_sides_;
  std::vector<std::uint16_t> nearest_;
  std::vector<std::uint16_t> each_;
};

}  // namespace gridwright
