#include "engine/solver/travel_table.hpp"

#include <algorithm>
#include <list>
#include <numeric>

namespace gridwright {
namespace {

constexpr std::uint16_t kFarthest = 30'000;

std::uint16_t one_more(std::uint16_t actions) {
  return actions >= kFarthest ? actions : static_cast<std::uint16_t>(actions + 1);
}

/// For each tile, the tiles from which one action can lead to it.
class Approaches {
 public:
  Approaches(const FloorPlan& plan, TravelTable::Mobility mobility) : mobility_(mobility), starts_(plan.count() + 1) {
    each_move(plan, [&](TileNumber /*from*/, TileNumber to) { ++starts_[to]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sources_.resize(starts_.back());
    each_move(plan, [&](TileNumber from, TileNumber to) { sources_[--starts_[to]] = from; });
  }

  TravelTable::Mobility mobility() const { return mobility_; }
  std::span<const TileNumber> to(TileNumber tile) const {
    return {sources_.data() + starts_[tile], sources_.data() + starts_[tile + 1]};
  }

 private:
  /// Something that the plan does not show may stop a stride, or a jump, at any point.
  template <class Visit>
  void each_move(const FloorPlan& plan, Visit visit) const {
    std::vector<TileNumber> reached;
    for (TileNumber from = 0; from < plan.count(); ++from) {
      for (std::size_t side = 0; side < 4; ++side) {
        reached.assign(1, from);
        std::size_t next = 0;
        for (int step = 0; step < mobility_.stride; ++step) {
          for (const std::size_t end = reached.size(); next < end; ++next) step_on(plan, reached[next], side, reached);
        }
        for (const TileNumber to : std::span(reached).subspan(1)) {
          visit(from, to);
          for (const TileNumber carried : plan.carried(to)) visit(from, carried);
        }
      }
      for (const TileNumber carried : plan.carried(from)) visit(from, carried);
    }
  }

  void step_on(const FloorPlan& plan, TileNumber from, std::size_t side, std::vector<TileNumber>& reached) const {
    const TileNumber to = plan.neighbours(from)[side];
    if (!plan.lets_walk(from, side) || (plan.is_walled(to) && !mobility_.passes_walls)) return;
    const auto add = [&](TileNumber tile) {
      if (mobility_.stride == 1 || std::ranges::find(reached, tile) == reached.end()) reached.push_back(tile);
    };
    add(to);
    for (const TileNumber landing : plan.landings(to, side)) add(landing);
  }

  TravelTable::Mobility mobility_;
  std::vector<std::size_t> starts_;
  std::vector<TileNumber> sources_;
};

}  // namespace

std::size_t TravelTable::FollowedAid::stage(const World& world) const {
  const int charge = aid.charge(world, aid.entity);
  return charge == Relaxation::Aid::kLying ? lying() : std::min(static_cast<std::size_t>(charge), lying() - 1);
}

TravelTable::Mobility TravelTable::Mobility::with(const Relaxation::Aid& aid) const {
  return {std::max(stride, aid.stride), passes_walls || aid.passes_walls};
}

/// No action leads to a layer with a higher number, so they are filled in order.
class TravelTable::Builder {
 public:
  Builder(TravelTable& table, const FloorPlan& plan, std::vector<FollowedAid> aids, Mobility mobility)
      : table_(&table), plan_(&plan), aids_(std::move(aids)), mobility_(mobility), stops_(table.items_) {
    for (const FollowedAid& aid : aids_) {
      if (aid.tile != plan.nowhere()) stops_.push_back(aid.tile);
    }
  }

  void fill(std::size_t stages, std::size_t items) {
    std::uint16_t* actions = layer(stages, items);
    if (items == 0 && !plan_->relaxation().ends_on_goal) {
      std::fill_n(actions, table_->tiles_, 0);
      return;
    }
    seeds_.clear();
    for (const Cell goal : items == 0 ? std::span(plan_->relaxation().goals) : std::span<const Cell>()) {
      if (plan_->tile(goal) != plan_->nowhere()) seeds_.emplace_back(0, plan_->tile(goal));
    }
    for (const TileNumber stop : stops_) seed_pick_up(stages, items, stop);
    const Approaches& approaches = approaches_in(stages);
    const std::size_t later = after_action(stages, plan_->nowhere());
    if (later == stages) return spread(actions, approaches);

    const std::uint16_t* next = layer(later, items);
    for (TileNumber to = 0; to < plan_->count(); ++to) {
      const std::uint16_t cost = one_more(next[to]);
      actions[to] = std::min(actions[to], cost);
      for (const TileNumber from : approaches.to(to)) actions[from] = std::min(actions[from], cost);
    }
    for (const auto& [cost, tile] : seeds_) actions[tile] = std::min(actions[tile], cost);
  }

 private:
  std::uint16_t* layer(std::size_t stages, std::size_t items) const {
    return &table_->actions_[((stages << table_->items_.size()) | items) * table_->tiles_];
  }

  /// Held aids lose a charge, and those that lie on `picked` are taken.
  std::size_t after_action(std::size_t stages, TileNumber picked) const {
    std::size_t result = stages;
    std::size_t unit = 1;
    for (const FollowedAid& aid : aids_) {
      const std::size_t stage = stages / unit % (aid.lying() + 1);
      const bool drops =
          stage == aid.lying() ? aid.tile == picked && picked != plan_->nowhere() : stage > 0 && aid.runs_out();
      if (drops) result -= unit;
      unit *= aid.lying() + 1;
    }
    return result;
  }

  void seed_pick_up(std::size_t stages, std::size_t items, TileNumber tile) {
    const auto item = static_cast<std::size_t>(std::ranges::find(table_->items_, tile) - table_->items_.begin());
    const std::size_t left = items & ~(std::size_t{1} << item);
    const std::size_t later = after_action(stages, tile);
    if (left == items && later == stages) return;
    const std::uint16_t* next = layer(later, left);
    std::uint16_t cost = one_more(next[tile]);
    for (const TileNumber carried : plan_->carried(tile)) cost = std::min(cost, one_more(next[carried]));
    if (cost != kNever) seeds_.emplace_back(cost, tile);
  }

  const Approaches& approaches_in(std::size_t stages) {
    Mobility mobility = mobility_;
    for (const FollowedAid& aid : aids_) {
      const std::size_t stage = stages % (aid.lying() + 1);
      if (stage > 0 && stage < aid.lying()) mobility = mobility.with(aid.aid);
      stages /= aid.lying() + 1;
    }
    const auto known = std::ranges::find(approaches_, mobility, &Approaches::mobility);
    return known != approaches_.end() ? *known : approaches_.emplace_back(*plan_, mobility);
  }

  /// Breadth-first, with each seed let in when the search reaches its cost.
  void spread(std::uint16_t* actions, const Approaches& approaches) {
    std::ranges::sort(seeds_);
    queue_.clear();
    const auto reach = [&](TileNumber tile, std::uint16_t cost) {
      if (actions[tile] != kNever) return;
      actions[tile] = cost;
      queue_.push_back(tile);
    };
    for (std::size_t next = 0, seed = 0; next < queue_.size() || seed < seeds_.size();) {
      const std::uint16_t cost = next < queue_.size() ? one_more(actions[queue_[next]]) : seeds_[seed].first;
      const std::size_t end = queue_.size();
      for (; seed < seeds_.size() && seeds_[seed].first <= cost; ++seed) reach(seeds_[seed].second, seeds_[seed].first);
      for (; next < end; ++next) {
        for (const TileNumber from : approaches.to(queue_[next])) reach(from, cost);
      }
    }
  }

  TravelTable* table_;
  const FloorPlan* plan_;
  std::vector<FollowedAid> aids_;
  Mobility mobility_;
  std::vector<TileNumber> stops_;  ///< Where there is something to pick up.
  std::list<Approaches> approaches_;
  std::vector<std::pair<std::uint16_t, TileNumber>> seeds_;
  std::vector<TileNumber> queue_;
};

TravelTable::TravelTable(const FloorPlan& plan, std::vector<TileNumber> items, std::vector<FollowedAid> aids,
                         Mobility mobility, const std::function<bool()>& is_stopped)
    : items_(std::move(items)), tiles_(plan.count()) {
  std::size_t stage_count = 1;
  for (const FollowedAid& aid : aids) stage_count *= aid.lying() + 1;
  actions_.assign((stage_count << items_.size()) * tiles_, kNever);
  Builder builder(*this, plan, std::move(aids), mobility);
  for (std::size_t stages = 0; stages < stage_count; ++stages) {
    for (std::size_t left = 0; left < std::size_t{1} << items_.size(); ++left) {
      if (is_stopped()) return;
      builder.fill(stages, left);
    }
  }
}

}  // namespace gridwright
