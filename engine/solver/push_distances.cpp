#include "engine/solver/push_distances.hpp"

#include <algorithm>

namespace gridwright {
namespace {

constexpr std::size_t kMostMatchedGoals = 64;
constexpr std::size_t kMostDistances = 1U << 21U;
constexpr int kMostPushes = 1000;  ///< So that no sum of distances reaches kNever.

/// Pulls a piece back from goals.
class Puller {
 public:
  explicit Puller(const FloorPlan& plan) : plan_(&plan) {
    if (plan.relaxation().jumps.empty()) return;
    take_offs_.resize(plan.count());
    for (TileNumber from = 0; from < plan.count(); ++from) {
      for (const TileNumber to : plan.landings(from)) take_offs_[to].push_back(from);
    }
  }

  const std::vector<std::uint16_t>& distances_to(std::span<const TileNumber> goals) {
    pushes_.assign(plan_->count() + 1, PushDistances::kNever);
    queue_.assign(goals.begin(), goals.end());
    for (const TileNumber goal : goals) pushes_[goal] = 0;
    for (std::size_t next = 0; next < queue_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows in the loop
      const TileNumber tile = queue_[next];
      const auto cost = static_cast<std::uint16_t>(std::min(pushes_[tile] + 1, kMostPushes));
      pull_from(tile, cost);
      if (take_offs_.empty()) continue;
      for (const TileNumber take_off : take_offs_[tile]) pull_from(take_off, cost);
    }
    return pushes_;
  }

 private:
  void pull_from(TileNumber entered, std::uint16_t cost) {
    for (std::size_t side = 0; side < 4; ++side) {
      const TileNumber from = plan_->neighbours(entered)[side];
      if (plan_->neighbours(from)[side] == plan_->nowhere() || pushes_[from] != PushDistances::kNever) continue;
      pushes_[from] = cost;
      queue_.push_back(from);
    }
  }

  const FloorPlan* plan_;
  std::vector<std::vector<TileNumber>> take_offs_;
  std::vector<std::uint16_t> pushes_;
  std::vector<TileNumber> queue_;
};

}  // namespace

PushDistances::PushDistances(const FloorPlan& plan) : is_goal_(plan.count() + 1) {
  for (const Cell goal : plan.relaxation().goals) {
    const TileNumber tile = plan.tile(goal);
    if (tile != plan.nowhere() && std::exchange(is_goal_[tile], 1) == 0) goals_.push_back(tile);
  }
  Puller puller(plan);
  nearest_ = puller.distances_to(goals_);
  if (goals_.size() > kMostMatchedGoals || goals_.size() * plan.count() > kMostDistances) return;
  each_.resize(goals_.size() * plan.count());
  for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
    const std::vector<std::uint16_t>& pushes = puller.distances_to({&goals_[goal], 1});
    for (TileNumber tile = 0; tile < plan.count(); ++tile) each_[tile * goals_.size() + goal] = pushes[tile];
  }
}

}  // namespace gridwright
