#include "engine/solver/walk_map.hpp"

#include <algorithm>

#include "engine/language/systems.hpp"
#include "engine/rules/collision.hpp"
#include "engine/rules/turn.hpp"
#include "engine/rules/verdict.hpp"

namespace gridwright {
namespace {

constexpr std::uint8_t kAllSides = 0xF;
/// Each exploration costs the whole floor, so on a vast one the estimates alone do better.
constexpr TileNumber kMostTiles = 1U << 14U;
/// The same where each expansion would play so many steps, and no boxes make up for that.
constexpr std::size_t kMostStops = 512;

bool is_local(const State& start, const Relaxation& relaxation) {
  for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
    for (const System& system : start.lifecycle().systems(static_cast<Phase>(phase))) {
      if (!(language::plays_rules(system) ? relaxation.has_local_rules : system.promises.local)) return false;
    }
  }
  return !relaxation.is_agent_watched;
}

}  // namespace

std::optional<WalkMap> WalkMap::of(const SearchSpace& space, const FloorPlan& plan) {
  const State& start = space.start;
  if (space.turn_horizon > 0 || !plan.relaxation().aids.empty() || plan.count() > kMostTiles ||
      start.world().count<Footprint>() != 0 || std::ranges::any_of(space.actions, is_own_action) ||
      !is_local(start, plan.relaxation())) {
    return std::nullopt;
  }
  WalkMap map(plan);
  for (std::size_t direction = 0; direction < 4; ++direction)
    map.actions_[plan.side_of(direction)] = kActions[direction];
  map.ways_.resize(plan.count() + 1);
  map.distances_.resize(plan.count() + 1);
  map.live_sides_.resize(plan.count() + 1);
  map.queue_.resize(plan.count() + 1);
  map.stops_.resize(plan.count() + 1);
  map.mark_watched_cells(start);
  if (!map.probe(start)) return std::nullopt;
  const auto is_watched = [](const Ways& ways) { return ways.sides != 0; };
  const auto stops = static_cast<std::size_t>(std::ranges::count_if(map.ways_, is_watched));
  if (plan.deliveries() == 0 && stops + 4 * start.world().live_count() > kMostStops) return std::nullopt;
  if (plan.count() < SmallSet::kRoom) map.learn_small_floor();
  return map;
}

void WalkMap::mark_watched_cells(const State& start) {
  const World& world = start.world();
  const auto watch = [&](Cell cell) {
    ways_[plan_->tile(cell)].sides = kAllSides;
    for (std::size_t side = 0; side < 4; ++side) {
      ways_[plan_->tile(plan_->beside(cell, side))].sides |= static_cast<std::uint8_t>(1U << (side ^ 1U));
    }
  };
  for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
    for (const System& system : start.lifecycle().systems(static_cast<Phase>(phase))) {
      for (const Schema* need : system.needs) {
        for (const Entity entity : world.entities_with(need->id)) {
          if (entity.is_scenery()) watch(world.cell_of(entity));
        }
      }
    }
  }
  if (plan_->relaxation().ends_on_goal) std::ranges::for_each(plan_->relaxation().goals, watch);
  std::ranges::for_each(plan_->relaxation().watched, watch);
}

bool WalkMap::probe(State bare) {
  World& world = bare.world();
  for (const Entity entity : world.live_entities()) {
    if (entity != plan_->agent() && entity != State::kGameEntity) world.destroy(entity);
  }
  // With the pieces gone the objective may hold, and goals are watched anyway.
  bare.set_lifecycle(bare.lifecycle().narrowed([](const Schema& /*schema*/) { return true; },
                                               [](const System& system) { return system.name != kWinSystem; }));
  Turn turn;
  if (turn.step(bare, Action::wait).failed() || bare.status() != GameStatus::playing) return false;
  const Entity agent = plan_->agent();
  Journal journal;
  world.attach(&journal);
  for (TileNumber from = 0; from < plan_->count(); ++from) {
    Ways& ways = ways_[from];
    world.restore_cell(agent.index, plan_->cell(from));
    for (std::size_t side = 0; side < 4; ++side) {
      ways.walks[side] = plan_->nowhere();
      if (((ways.sides >> side) & 1U) != 0) continue;
      const bool failed = turn.step(bare, actions_[side]).failed();
      const bool only_walks = std::ranges::all_of(journal.changes(), [&](const Change& change) {
        return change.entity == State::kGameEntity || (change.entity == agent && change.kind == Change::Kind::changed &&
                                                       change.schema->id == component_id<Position>);
      });
      const TileNumber to = only_walks ? plan_->tile(world.cell_of(agent)) : from;
      const bool is_plain = !failed && only_walks && bare.status() == GameStatus::playing;
      if (is_plain && to == plan_->neighbours(from)[side]) {
        ways.walks[side] = to;
      } else if (!is_plain || to != from) {
        ways.sides |= static_cast<std::uint8_t>(1U << side);
      }
      world.rollback();
    }
  }
  return true;
}

void WalkMap::learn_small_floor() {
  small_walks_.resize(plan_->count());
  for (TileNumber from = 0; from < plan_->count(); ++from) {
    for (const TileNumber to : ways_[from].walks) small_walks_[from].add(to);
  }
}

bool WalkMap::is_unwatched() const {
  return std::ranges::none_of(std::span(ways_).first(plan_->count()), [](const Ways& ways) { return ways.sides != 0; });
}

inline void WalkMap::mark_live(const World& world) {
  std::ranges::fill(distances_, kOpen);
  std::ranges::fill(live_sides_, 0);
  taken_ = SmallSet::of(plan_->nowhere());
  const auto take = [&](Cell cell) {
    const TileNumber tile = plan_->tile(cell);
    distances_[tile] = kTaken;
    live_sides_[tile] = kAllSides;
    taken_.add(tile);
    for (std::size_t side = 0; side < 4; ++side) {
      // A wall is not on the plan, but what lies in it may matter from beside it.
      const TileNumber next =
          tile != plan_->nowhere() ? plan_->neighbours(tile)[side] : plan_->tile(plan_->beside(cell, side));
      live_sides_[next] |= static_cast<std::uint8_t>(1U << (side ^ 1U));
    }
  };
  const bool is_wide = plan_->relaxation().rules_reach_beside;
  world.each_live<Position>([&](Entity entity) {
    if (entity == plan_->agent()) return;
    const Cell cell = world.cell_of(entity);
    take(cell);
    for (std::size_t side = 0; is_wide && side < 4; ++side) take(cell + kDirections[side]);
  });
  distances_[plan_->nowhere()] = kTaken;
}

[[gnu::flatten]] std::span<const WalkMap::Stop> WalkMap::explore(const World& world) {
  mark_live(world);
  const TileNumber start = plan_->tile(world.cell_of(plan_->agent()));
  const bool can_walk = distances_[start] == kOpen;
  distances_[start] = 0;
  stops_[0] = {start, 0, kAllSides};
  if (!can_walk) return {stops_.data(), 1};

  return {stops_.data(), small_walks_.empty() ? spread_by_queue(start) : spread_by_sets(start)};
}

inline WalkMap::Stop* WalkMap::spread_by_sets(TileNumber start) {
  Stop* stop = stops_.data();
  SmallSet seen = taken_;
  int distance = 0;
  for (SmallSet layer = SmallSet::of(start); !layer.empty(); ++distance) {
    seen |= layer;
    SmallSet next;
    layer.each([&](TileNumber tile) {
      const unsigned sides = ways_[tile].sides | live_sides_[tile];
      distances_[tile] = distance;
      *stop = {tile, distance, sides};
      stop += sides != 0 ? 1 : 0;
      next |= small_walks_[tile];
    });
    layer = next.without(seen);
  }
  return stop;
}

/// Without branches, since what is open cannot be predicted.
inline WalkMap::Stop* WalkMap::spread_by_queue(TileNumber start) {
  std::int32_t* distances = distances_.data();
  TileNumber* queue = queue_.data();
  Stop* stop = stops_.data();
  std::size_t end = 1;
  queue[0] = start;
  for (std::size_t next = 0; next < end; ++next) {
    const TileNumber tile = queue[next];
    const Ways ways = ways_[tile];
    const std::int32_t distance = distances[tile];
    const unsigned sides = ways.sides | live_sides_[tile];
    *stop = {tile, distance, sides};
    stop += sides != 0 ? 1 : 0;
#pragma GCC unroll 4
    for (const TileNumber to : ways.walks) {
      const std::int32_t known = distances[to];
      const std::int32_t is_new = known == kOpen ? 1 : 0;
      queue[end] = to;
      end += static_cast<std::size_t>(is_new);
      distances[to] = known + (-is_new & (distance + 2));
    }
  }
  return stop;
}

void WalkMap::append_way(TileNumber to, std::vector<Action>& actions) const {
  actions.resize(actions.size() + static_cast<std::size_t>(distances_[to]));
  for (auto action = actions.rbegin(); distances_[to] > 0; ++action) {
    for (std::size_t side = 0; side < 4; ++side) {
      const TileNumber from = plan_->neighbours(to)[side ^ 1U];
      if (distances_[from] != distances_[to] - 1 || ways_[from].walks[side] != to) continue;
      *action = actions_[side];
      to = from;
      break;
    }
  }
}

}  // namespace gridwright
