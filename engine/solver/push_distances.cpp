#include "engine/solver/push_distances.hpp"

#include <algorithm>

namespace gridwright {
namespace {

constexpr std::size_t kMostMatchedGoals = 64;
constexpr std::size_t kMostDistances = 1U << 21U;
constexpr int kMostPushes = 1000;  ///< So that no sum of distances reaches kNever.

/// By tile: whether a lone piece can get there from one of these.
std::vector<std::uint8_t> pushable_to(const FloorPlan& plan, std::span<const TileNumber> starts) {
  std::vector<std::uint8_t> is_reached(plan.count() + 1, starts.empty() ? 1 : 0);
  std::vector<TileNumber> stack;
  const auto reach = [&](TileNumber tile) {
    if (std::exchange(is_reached[tile], 1) == 0) stack.push_back(tile);
  };
  for (std::ranges::for_each(starts, reach); !stack.empty();) {
    const TileNumber from = stack.back();
    stack.pop_back();
    std::ranges::for_each(plan.carried(from), reach);
    for (std::size_t side = 0; side < 4; ++side) {
      if (!can_push(plan, from, side)) continue;
      reach(plan.neighbours(from)[side]);
      std::ranges::for_each(plan.landings(plan.neighbours(from)[side], side), reach);
    }
  }
  return is_reached;
}

/// Pulls a piece back from goals.
class Puller {
 public:
  Puller(const FloorPlan& plan, const std::vector<std::uint8_t>& is_reached) : plan_(&plan), is_reached_(&is_reached) {
    if (plan.has_only_steps()) return;
    leaps_.resize(plan.count());
    drifts_.resize(plan.count());
    for (TileNumber from = 0; from < plan.count(); ++from) {
      for (const TileNumber to : plan.carried(from)) drifts_[to].push_back(from);
      for (std::size_t side = 0; side < 4; ++side) {
        if (!can_push(plan, from, side)) continue;
        for (const TileNumber to : plan.landings(plan.neighbours(from)[side], side)) leaps_[to].push_back(from);
      }
    }
  }

  const std::vector<std::uint16_t>& distances_to(std::span<const TileNumber> goals) {
    pushes_.assign(plan_->count() + 1, PushDistances::kNever);
    queue_.clear();
    for (const TileNumber goal : goals) reach(goal, 0);
    for (std::size_t next = 0; next < queue_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows in the loop
      const TileNumber tile = queue_[next];
      const auto cost = static_cast<std::uint16_t>(std::min(pushes_[tile] + 1, kMostPushes));
      for (std::size_t side = 0; side < 4; ++side) {
        const TileNumber from = plan_->neighbours(tile)[side ^ 1U];
        if (pushes_[from] == PushDistances::kNever && can_push(*plan_, from, side)) reach(from, cost);
      }
      if (leaps_.empty()) continue;
      for (const TileNumber from : leaps_[tile]) reach(from, cost);
    }
    return pushes_;
  }

 private:
  /// Being carried takes no push.
  void reach(TileNumber tile, std::uint16_t cost) {
    const auto add = [&](TileNumber added) {
      if (pushes_[added] != PushDistances::kNever || (*is_reached_)[added] == 0) return;
      pushes_[added] = cost;
      queue_.push_back(added);
    };
    std::size_t next = queue_.size();
    for (add(tile); !drifts_.empty() && next < queue_.size(); ++next) std::ranges::for_each(drifts_[queue_[next]], add);
  }

  const FloorPlan* plan_;
  const std::vector<std::uint8_t>* is_reached_;
  std::vector<std::vector<TileNumber>> leaps_;  ///< By tile: from where a push and a jump lead to it.
  std::vector<std::vector<TileNumber>> drifts_;
  std::vector<std::uint16_t> pushes_;
  std::vector<TileNumber> queue_;
};

}  // namespace

PushDistances::PushDistances(const FloorPlan& plan, std::span<const Cell> goals, std::span<const TileNumber> starts)
    : is_goal_(plan.count() + 1) {
  const std::vector<std::uint8_t> is_reached = pushable_to(plan, starts);
  for (const Cell goal : goals) {
    const TileNumber tile = plan.tile(goal);
    if (tile != plan.nowhere() && is_reached[tile] != 0 && std::exchange(is_goal_[tile], 1) == 0)
      goals_.push_back(tile);
  }
  Puller puller(plan, is_reached);
  nearest_ = puller.distances_to(goals_);
  useful_sides_.resize(plan.count() + 1);
  const auto is_live = [&](TileNumber tile) { return !is_dead(tile); };
  for (TileNumber from = 0; from < plan.count(); ++from) {
    for (std::size_t side = 0; side < 4; ++side) {
      const TileNumber to = plan.neighbours(from)[side];
      if (can_push(plan, from, side) && (is_live(to) || std::ranges::any_of(plan.landings(to, side), is_live)))
        useful_sides_[from] |= static_cast<std::uint8_t>(1U << side);
    }
  }
  if (goals_.size() > kMostMatchedGoals || goals_.size() * plan.count() > kMostDistances) return;
  each_.resize(goals_.size() * plan.count());
  for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
    const std::vector<std::uint16_t>& pushes = puller.distances_to({&goals_[goal], 1});
    for (TileNumber tile = 0; tile < plan.count(); ++tile) each_[tile * goals_.size() + goal] = pushes[tile];
  }
}

}  // namespace gridwright
