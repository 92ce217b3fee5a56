#include <algorithm>

#include "engine/solver/assignment.hpp"
#include "engine/solver/bound.hpp"
#include "engine/solver/push_distances.hpp"

namespace gridwright {
namespace {

std::vector<Cell> goals_and_sinks(const Relaxation& relaxation) {
  std::vector<Cell> cells = relaxation.goals;
  for (const Relaxation::Sink& sink : relaxation.sinks) cells.push_back(sink.cell);
  return cells;
}

/// Each piece that is on the board now must be pushed to a goal or a sink.
class LoosePushBound final : public Bound {
 public:
  explicit LoosePushBound(const FloorPlan& plan)
      : plan_(&plan),
        distances_(std::make_shared<PushDistances>(plan, goals_and_sinks(plan.relaxation()))),
        // Else one tile may take several pieces.
        matches_(distances_->knows_each() && are_apart(goals_and_sinks(plan.relaxation()))),
        assignment_(matches_ ? distances_->goals().size() : 0) {}

  std::unique_ptr<Bound> copy() const override { return std::make_unique<LoosePushBound>(*this); }
  std::uint64_t bytes() const override { return distances_->bytes(); }

  int of(const World& world) override {
    std::int64_t pushes = 0;
    bool is_dead = false;
    rows_.clear();
    world.each_live(plan_->relaxation().delivered->id, [&](Entity piece) {
      const auto* position = world.try_get<Position>(piece);
      const TileNumber tile = position != nullptr ? plan_->tile(*position) : plan_->nowhere();
      if (tile == plan_->nowhere()) return;
      is_dead = is_dead || distances_->is_dead(tile);
      pushes = std::min<std::int64_t>(pushes + distances_->to_nearest(tile), kDead - 1);
      if (matches_) rows_.push_back(distances_->to_each(tile));
    });
    if (is_dead || rows_.size() > distances_->goals().size()) return kDead;
    if (matches_ && (pushes = assignment_.cheapest(rows_)) >= PushDistances::kNever) return kDead;
    return static_cast<int>(pushes / plan_->relaxation().pushed_at_once);
  }

 private:
  static bool are_apart(std::vector<Cell> cells) {
    std::ranges::sort(cells, reads_before);
    return std::ranges::adjacent_find(cells) == cells.end();
  }

  const FloorPlan* plan_;
  std::shared_ptr<const PushDistances> distances_;
  bool matches_;
  Assignment assignment_;
  std::vector<const std::uint16_t*> rows_;
};

}  // namespace

std::unique_ptr<Bound> make_loose_push_bound(const FloorPlan& plan, const World& start) {
  const Relaxation& relaxation = plan.relaxation();
  if (relaxation.delivered == nullptr || !relaxation.aids.empty()) return nullptr;
  const std::vector<Entity> pieces = start.entities_with(relaxation.delivered->id);
  if (!std::ranges::all_of(pieces, [&](Entity piece) { return plan.is_steady(piece); })) return nullptr;
  return std::make_unique<LoosePushBound>(plan);
}

}  // namespace gridwright
