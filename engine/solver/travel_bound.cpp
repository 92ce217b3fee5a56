#include <algorithm>

#include "engine/solver/bound.hpp"
#include "engine/solver/travel_table.hpp"

namespace gridwright {
namespace {

constexpr std::uint64_t kFirstEntries = 1U << 12U;
constexpr std::uint64_t kMostTravelEntries = 1U << 24U;
constexpr std::uint64_t kGrowth = 16;
constexpr std::size_t kMostGroups = 4;
constexpr int kLongestStride = 8;
constexpr int kLongestCharge = 64;  ///< An aid that lasts longer is taken to last for good.

/// Items are dealt into groups, as large as the tables' room allows. The bound is the best of the groups' tours, each
/// with one more action for every item outside it.
class TravelBound final : public Bound {
 public:
  TravelBound(const FloorPlan& plan, const World& start) : plan_(&plan) {
    for (Relaxation::Aid aid : plan.relaxation().aids) {
      if (aid.full_charge > kLongestCharge) aid.full_charge = Relaxation::Aid::kLasting;
      const auto* position = start.try_get<Position>(aid.entity);
      if (position != nullptr && !plan.stays_put(aid.entity)) {
        base_mobility_ = base_mobility_.with(aid);
      } else {
        aids_.push_back({aid, position != nullptr ? plan.tile(*position) : plan.nowhere()});
      }
    }
    for (const Entity item : plan.relaxation().to_pick_up) {
      const auto* position = start.try_get<Position>(item);
      if (position != nullptr && plan.stays_put(item)) stops_.push_back({item, plan.tile(*position)});
    }
    // One action takes all that lies on a cell.
    std::ranges::stable_sort(stops_, {}, &Stop::tile);
    stops_.erase(
        std::unique(stops_.begin(), stops_.end(), [](const Stop& a, const Stop& b) { return a.tile == b.tile; }),
        stops_.end());
    for (Stop& stop : stops_) stop.has_aid = std::ranges::count(aids_, stop.tile, &TravelTable::FollowedAid::tile) > 0;
    if (!stops_.empty() && stops_.back().tile == plan.nowhere()) {
      out_of_reach_ = stops_.back().item;
      stops_.pop_back();
    }
    build(shape_within(kFirstEntries), [] { return false; });
  }

  std::unique_ptr<Bound> copy() const override { return std::make_unique<TravelBound>(*this); }

  int of(const World& world) override {
    if (world.has<Position>(out_of_reach_)) return kDead;
    const TileNumber tile = plan_->tile(world.cell_of(plan_->agent()));
    std::size_t stages = 0;
    for (std::size_t i = shape_.aids; i-- > 0;) stages = stages * (aids_[i].lying() + 1) + aids_[i].stage(world);
    std::array<std::size_t, kMostGroups> left{};
    std::array<int, kMostGroups> counted{};
    int pick_ups = 0;
    for (const Stop& stop : stops_) {
      if (!world.has<Position>(stop.item)) continue;
      // A table may count an aid's picking up, which would take the item too.
      const int own_action = stop.has_aid ? 0 : 1;
      pick_ups += own_action;
      if (stop.bit == 0) continue;
      left[stop.group] |= stop.bit;
      counted[stop.group] += own_action;
    }
    int best = 0;
    for (std::size_t group = 0; group < tables_->size(); ++group) {
      const std::uint16_t actions = (*tables_)[group].at(stages, left[group], tile);
      if (actions == TravelTable::kNever) return kDead;
      best = std::max(best, actions + pick_ups - counted[group]);
    }
    return best;
  }

  std::uint64_t next_table_entries() const override {
    return next_shape_.entries > shape_.entries ? next_shape_.entries : 0;
  }
  std::uint64_t next_table_bytes() const override { return next_shape_.entries * sizeof(std::uint16_t); }
  void strengthen(const std::function<bool()>& is_stopped) override { build(next_shape_, is_stopped); }
  std::uint64_t bytes() const override { return shape_.entries * sizeof(std::uint16_t); }

 private:
  struct Stop {
    Entity item;
    TileNumber tile = 0;
    bool has_aid = false;
    std::size_t group = 0;
    std::size_t bit = 0;  ///< 0 if it is in no group.
  };
  struct Shape {
    std::size_t aids = 0;  ///< How many are followed.
    std::size_t groups = 1;
    std::size_t group_size = 0;
    std::uint64_t entries = 0;
  };

  Shape shape_within(std::uint64_t room) const {
    Shape shape{.group_size = std::min<std::size_t>(stops_.size(), 1)};
    std::uint64_t layers = plan_->count();
    for (; shape.aids < aids_.size() && (layers * (aids_[shape.aids].lying() + 1) << shape.group_size) <= room;
         ++shape.aids) {
      layers *= aids_[shape.aids].lying() + 1;
    }
    while (shape.group_size < stops_.size() && (layers << (shape.group_size + 1)) <= room) ++shape.group_size;
    if (shape.group_size < stops_.size() && (layers << shape.group_size) <= room) {
      shape.groups = std::min(kMostGroups, (stops_.size() + shape.group_size - 1) / shape.group_size);
    }
    shape.entries = shape.groups * (layers << shape.group_size);
    return shape;
  }

  void build(Shape shape, const std::function<bool()>& is_stopped) {
    TravelTable::Mobility mobility = base_mobility_;
    for (std::size_t i = shape.aids; i < aids_.size(); ++i) mobility = mobility.with(aids_[i].aid);
    std::vector<Stop> stops = stops_;
    for (Stop& stop : stops) stop.bit = 0;
    // Evenly through the stops, which are in order of distance from the start, so that each group is spread out.
    std::vector<std::vector<TileNumber>> groups(shape.groups);
    const std::size_t dealt = std::min(stops.size(), shape.groups * shape.group_size);
    for (std::size_t i = 0; i < dealt; ++i) {
      Stop& stop = stops[stops.size() - 1 - i * stops.size() / dealt];
      stop.group = i % shape.groups;
      stop.bit = std::size_t{1} << groups[stop.group].size();
      groups[stop.group].push_back(stop.tile);
    }
    auto tables = std::make_shared<std::vector<TravelTable>>();
    const std::vector<TravelTable::FollowedAid> followed(aids_.begin(),
                                                         aids_.begin() + static_cast<std::ptrdiff_t>(shape.aids));
    for (std::vector<TileNumber>& items : groups)
      tables->emplace_back(*plan_, std::move(items), followed, mobility, is_stopped);
    if (is_stopped()) return;
    tables_ = std::move(tables);
    stops_ = std::move(stops);
    shape_ = next_shape_ = shape;
    for (std::uint64_t room = kFirstEntries; room <= kMostTravelEntries && next_shape_.entries <= shape.entries;
         room *= kGrowth) {
      next_shape_ = shape_within(room);
    }
  }

  const FloorPlan* plan_;
  std::vector<Stop> stops_;
  Entity out_of_reach_;
  std::vector<TravelTable::FollowedAid> aids_;
  TravelTable::Mobility base_mobility_;  ///< With the aids that may be picked up anywhere.
  Shape shape_;
  Shape next_shape_;
  std::shared_ptr<const std::vector<TravelTable>> tables_;
};

}  // namespace

std::unique_ptr<Bound> make_travel_bound(const FloorPlan& plan, const World& start) {
  const Relaxation& relaxation = plan.relaxation();
  const auto is_too_fast = [](const Relaxation::Aid& aid) { return aid.stride > kLongestStride; };
  if ((!relaxation.ends_on_goal && relaxation.to_pick_up.empty()) || std::ranges::any_of(relaxation.aids, is_too_fast))
    return nullptr;
  return std::make_unique<TravelBound>(plan, start);
}

}  // namespace gridwright
