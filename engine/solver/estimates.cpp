#include "engine/solver/estimates.hpp"

#include <algorithm>

#include "engine/solver/bare_slots.hpp"
#include "engine/solver/rules/rule_estimates.hpp"
#include "engine/solver/slot_estimates.hpp"

namespace gridwright {
namespace {

class LargestBound final : public Bound {
 public:
  explicit LargestBound(std::vector<std::unique_ptr<Bound>> bounds) : bounds_(std::move(bounds)) {}

  std::unique_ptr<Bound> copy() const override {
    std::vector<std::unique_ptr<Bound>> copies;
    copies.reserve(bounds_.size());
    for (const auto& bound : bounds_) copies.push_back(bound->copy());
    return std::make_unique<LargestBound>(std::move(copies));
  }

  void enter(const World& parent) override {
    for (const auto& bound : bounds_) bound->enter(parent);
  }
  bool rules_out(TileNumber from, std::size_t side) override {
    return std::ranges::any_of(bounds_, [&](const auto& bound) { return bound->rules_out(from, side); });
  }
  int of_successor(const World& world) override { return largest(&Bound::of_successor, world); }
  int of(const World& world) override { return largest(&Bound::of, world); }

  std::uint64_t next_table_entries() const override { return next_to_grow().next_table_entries(); }
  std::uint64_t next_table_bytes() const override { return next_to_grow().next_table_bytes(); }
  std::uint64_t expansions_for_next_table() const override { return next_to_grow().expansions_for_next_table(); }
  void strengthen(const std::function<bool()>& is_stopped) override { next_to_grow().strengthen(is_stopped); }
  std::uint64_t bytes() const override {
    std::uint64_t sum = 0;
    for (const auto& bound : bounds_) sum += bound->bytes();
    return sum;
  }
  TileNumber room_for_pushed() const override {
    TileNumber room = ~TileNumber{0};
    for (const auto& bound : bounds_) room = std::min(room, bound->room_for_pushed());
    return room;
  }

 private:
  int largest(int (Bound::*estimate)(const World&), const World& world) {
    int most = 0;
    for (auto bound = bounds_.begin(); bound != bounds_.end() && most < kDead; ++bound)
      most = std::max(most, ((**bound).*estimate)(world));
    return most;
  }

  Bound& next_to_grow() const {
    return **std::ranges::min_element(bounds_, {}, [](const auto& bound) {
      return bound->next_table_entries() != 0 ? bound->expansions_for_next_table() : ~std::uint64_t{0};
    });
  }

  std::vector<std::unique_ptr<Bound>> bounds_;
};

}  // namespace

std::unique_ptr<Bound> largest_of(std::vector<std::unique_ptr<Bound>> bounds) {
  std::erase(bounds, nullptr);
  if (bounds.size() > 1) return std::make_unique<LargestBound>(std::move(bounds));
  return bounds.empty() ? nullptr : std::move(bounds.front());
}

Estimates estimates_for(SearchSpace& space) {
  if (is_bare(space.start)) return slot_estimates_for(space);
  Estimates estimates = rule_estimates_for(space);
  if (std::optional<FloorPlan> found =
          space.start.setup().program == nullptr ? FloorPlan::of(space.start) : std::nullopt)
    estimates.plan = std::make_shared<const FloorPlan>(*std::move(found));
  const World& world = space.start.world();
  std::vector<std::unique_ptr<Bound>> bounds;
  if (estimates.plan != nullptr) {
    const FloorPlan& plan = *estimates.plan;
    bounds.push_back(make_push_bound(plan, world));
    if (!bounds.back()) bounds.back() = make_loose_push_bound(plan, world);
    if (!bounds.back()) bounds.back() = make_travel_bound(plan, world);
    // One that is out of reach never moves, and must not be taken for one that the bound follows.
    for (std::vector<Entity>& set : space.interchangeable) {
      std::erase_if(set, [&](Entity entity) { return plan.tile(world.cell_of(entity)) == plan.nowhere(); });
    }
    space.reserves = plan.relaxation().reserves;
    space.kept_apart = plan.relaxation().pushed;
    space.room_apart = std::min(plan.count(), bounds.back() ? bounds.back()->room_for_pushed() : plan.count());
  }
  bounds.push_back(std::move(estimates.bound));
  estimates.bound = largest_of(std::move(bounds));
  return estimates;
}

}  // namespace gridwright
