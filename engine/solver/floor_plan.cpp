#include "engine/solver/floor_plan.hpp"

#include <algorithm>
#include <iterator>

#include "engine/rules/identity.hpp"

namespace gridwright {
namespace {

constexpr TileNumber kUnseen = ~TileNumber{0};
constexpr std::size_t kMostLandings = 1U << 21U;

/// Stands for a direction that is not known.
constexpr std::size_t kAnySide = 4;

std::size_t side_toward(Offset direction) {
  return static_cast<std::size_t>(std::ranges::find(kDirections, direction) - kDirections.begin());
}

/// One that can be made may come back from a key in another slot.
bool forget_makeable(const State& start, Relaxation& relaxation) {
  const std::vector<Identity>& identities = start.setup().identities;
  const auto is_makeable = [&](Entity entity) {
    return !entity.is_scenery() && entity.index < identities.size() && identities[entity.index] == Identity::makeable;
  };
  std::erase_if(relaxation.to_pick_up, is_makeable);
  std::erase_if(relaxation.to_deliver, is_makeable);
  return !is_makeable(start.agent()) && std::ranges::none_of(relaxation.aids, is_makeable, &Relaxation::Aid::entity);
}

bool is_among(const std::vector<Entity>& sorted, Entity entity) {
  return std::ranges::binary_search(sorted, entity.index, {}, &Entity::index);
}

std::span<const Relaxation::Jump> jumps_from(const Relaxation& relaxation, Cell cell) {
  const auto first = std::ranges::lower_bound(relaxation.jumps, cell, reads_before, &Relaxation::Jump::from);
  return {first, std::ranges::upper_bound(relaxation.jumps, cell, reads_before, &Relaxation::Jump::from)};
}

}  // namespace

Relaxation relaxation_of_systems(const State& start) {
  Relaxation relaxation;
  std::vector<void (*)(const State&, Relaxation&)> told;
  for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
    for (const System& system : start.lifecycle().systems(static_cast<Phase>(phase))) {
      if (system.relax == nullptr && !system.promises.score_only) relaxation.is_complete = false;
      if (system.relax == nullptr || std::ranges::count(told, system.relax) > 0) continue;
      told.push_back(system.relax);
      system.relax(start, relaxation);
    }
  }
  return relaxation;
}

Relaxation relaxation_of(const State& start) {
  const Setup& setup = start.setup();
  const bool is_described = start.lifecycle().all_promise(&SystemPromises::contained) && setup.move.reads.declared &&
                            setup.objective.reads.declared && start.world().count<Agent>() == 1 && start.agent();
  Relaxation relaxation = is_described ? relaxation_of_systems(start) : Relaxation();
  if (is_described && setup.objective.relax != nullptr) setup.objective.relax(start, relaxation);
  relaxation.is_complete =
      relaxation.is_complete && setup.objective.relax != nullptr && relaxation.is_walled != nullptr;
  return relaxation;
}

std::optional<FloorPlan> FloorPlan::of(const State& start) {
  if (!start.setup().move.fixed) return std::nullopt;
  Relaxation relaxation = relaxation_of(start);
  if (!relaxation.is_complete || !forget_makeable(start, relaxation)) return std::nullopt;
  return of(start, std::move(relaxation));
}

std::optional<FloorPlan> FloorPlan::of(const State& start, Relaxation relaxation) {
  FloorPlan plan(start, std::move(relaxation));
  const auto stays_put = [&](Entity fixture) { return plan.stays_put(fixture); };
  if (!plan.is_steady(plan.agent_) || is_among(plan.relaxation_.pushed, plan.agent_) ||
      !std::ranges::all_of(plan.relaxation_.fixtures, stays_put) || !plan.lay_out(start))
    return std::nullopt;
  plan.choose_deliveries(start.world());
  return plan;
}

std::optional<FloorPlan> FloorPlan::of(const State& start, Relaxation relaxation,
                                       std::shared_ptr<const Locator> locator) {
  FloorPlan plan(start, std::move(relaxation));
  plan.locator_ = std::move(locator);
  if (!plan.lay_out(start)) return std::nullopt;
  return plan;
}

bool FloorPlan::lay_out(const State& start) {
  // On a narrower ring a piece would be its own neighbour's neighbour.
  if (wraps_ && std::min(size_.width, size_.height) < 3) return false;
  flood_fill(start);
  put_up_barriers();
  return learn_sides(start) && follow_jumps() && follow_drifts();
}

/// Any other piece is at most in the way.
void FloorPlan::choose_deliveries(const World& start) {
  if (!relaxation_.sinks.empty() && !relaxation_.needs_every_delivery) return;
  const auto is_only_moved = [&](const Schema* schema) {
    const Promises promises = promises_.of(*schema);
    return promises.still || promises.only_moved || schema->id == component_id<Kind>;
  };
  std::ranges::copy_if(relaxation_.to_deliver, std::back_inserter(deliveries_), [&](Entity piece) {
    return start.has<Position>(piece) && is_steady(piece) && !stays_put(piece) &&
           tile(start.cell_of(piece)) != nowhere() && std::ranges::all_of(start.components_of(piece), is_only_moved);
  });
}

void FloorPlan::locate_deliveries(const World& world, std::span<TileNumber> tiles) const {
  thread_local std::vector<Cell> cells;
  cells.resize(tiles.size());
  locator_->find_deliveries(world, cells);
  std::ranges::transform(cells, tiles.begin(), [this](Cell cell) { return tile(cell); });
}

FloorPlan::FloorPlan(const State& start, Relaxation relaxation)
    : relaxation_(std::move(relaxation)),
      promises_(start.setup().promises),
      agent_(start.agent()),
      size_(start.world().size()),
      wraps_(start.setup().move.wraps) {
  std::ranges::sort(relaxation_.pushed, {}, &Entity::index);
  std::ranges::sort(relaxation_.wanderers, {}, &Entity::index);
  std::ranges::stable_sort(relaxation_.jumps, reads_before, &Relaxation::Jump::from);
}

bool FloorPlan::is_steady(Entity entity) const { return !is_among(relaxation_.wanderers, entity); }

bool FloorPlan::stays_put(Entity entity) const {
  return entity != agent_ && is_steady(entity) && !is_among(relaxation_.pushed, entity);
}

Cell FloorPlan::beside(Cell cell, std::size_t side) const {
  return wraps_ ? wrapped(size_, cell + kDirections[side]) : cell + kDirections[side];
}

void FloorPlan::flood_fill(const State& start) {
  const bool passes_walls = std::ranges::any_of(relaxation_.aids, &Relaxation::Aid::passes_walls);
  tiles_.assign(size_.area(), kUnseen);
  const auto reach = [&](Cell cell, bool even_if_walled) {
    if (!size_.contains(cell) || tiles_[size_.number(cell)] != kUnseen) return;
    const bool walled = relaxation_.is_walled(start, cell);
    if (walled && !even_if_walled) return;
    tiles_[size_.number(cell)] = count();
    cells_.push_back(cell);
    walled_.push_back(walled);
  };
  reach(locator_ ? locator_->agent(start.world()) : start.world().cell_of(agent_), true);
  for (TileNumber next = 0; next < count(); ++next) {
    const Cell from = cells_[next];
    for (std::size_t side = 0; side < 4; ++side) reach(beside(from, side), passes_walls);
    for (const Relaxation::Jump& jump : jumps_from(relaxation_, from)) reach(jump.to, passes_walls);
  }
  std::ranges::replace(tiles_, kUnseen, nowhere());
  walled_.push_back(true);
  neighbours_.assign(count() + 1, {nowhere(), nowhere(), nowhere(), nowhere()});
  for (TileNumber from = 0; from < count(); ++from) {
    for (std::size_t side = 0; side < 4; ++side) neighbours_[from][side] = tile(beside(cells_[from], side));
  }
}

bool FloorPlan::learn_sides(const State& start) {
  Path path;
  for (TileNumber from = 0; from < count(); ++from) {
    for (std::size_t direction = 0; direction < 4; ++direction) {
      path.clear();
      start.setup().move.plan(start, cells_[from], kDirections[direction], path);
      if (path.size() != 1) return false;
      const std::size_t side = side_toward(path[0].direction);
      if (from == 0) sides_[direction] = side;
      if (side == kAnySide || side != sides_[direction] || path[0].target != beside(cells_[from], side)) return false;
    }
  }
  return std::ranges::is_permutation(sides_, std::array<std::size_t, 4>{0, 1, 2, 3});
}

void FloorPlan::put_up_barriers() {
  const bool passes_walls = std::ranges::any_of(relaxation_.aids, &Relaxation::Aid::passes_walls);
  entries_.assign(count() + 1, kOpenToAll);
  entries_[nowhere()] = 0;
  for (const Relaxation::Barrier& barrier : relaxation_.barriers) {
    const unsigned sides = 0xFU & ~(1U << side_toward(barrier.unless_going));
    const unsigned barred = (barrier.bars_agent && !passes_walls ? sides : 0) | (barrier.bars_pushed ? sides << 4U : 0);
    entries_[tile(barrier.cell)] &= static_cast<std::uint8_t>(~barred);
  }
  for (const Relaxation::Sink& sink : relaxation_.sinks) {
    if (sink.is_open && relaxation_.needs_every_delivery) entries_[tile(sink.cell)] = 0;
  }
  for (TileNumber tile = 0; tile < count(); ++tile) {
    if (walled_[tile]) entries_[tile] &= passes_walls ? 0xFU : 0U;
  }
}

bool FloorPlan::follow_jumps() {
  if (relaxation_.jumps.empty()) return true;
  // By tile, and the side that a piece is going toward. It is numbered by the last search that met it.
  std::vector<TileNumber> seen((count() + 1) * (kAnySide + 1), kUnseen);
  std::vector<TileNumber> listed(count(), kUnseen);
  std::vector<std::pair<TileNumber, std::size_t>> queue;
  std::size_t work = 0;
  for (TileNumber entry = 0; entry < 4 * count(); ++entry) {
    queue.assign(1, {entry / 4, entry % 4});
    listed[entry / 4] = entry;
    for (std::size_t next = 0; next < queue.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows in the loop
      const auto [from, side] = queue[next];
      for (const Relaxation::Jump& jump : jumps_from(relaxation_, cells_[from])) {
        const TileNumber to = tile(jump.to);
        const bool applies = side == kAnySide || jump.entering == Offset{} || jump.entering == kDirections[side];
        if (to == nowhere() || !applies) continue;
        const std::size_t going = side_toward(jump.leaving);
        if (std::exchange(seen[to * (kAnySide + 1) + going], entry) != entry) queue.emplace_back(to, going);
        if (std::exchange(listed[to], entry) != entry) landings_.add(to);
        ++work;
      }
    }
    landings_.end_list();
    if (work > kMostLandings) return false;
  }
  return true;
}

bool FloorPlan::follow_drifts() {
  if (relaxation_.drifts.empty()) return true;
  std::vector<std::uint8_t> sides(count() + 1);
  for (const Relaxation::Drift& drift : relaxation_.drifts)
    sides[tile(drift.from)] |= static_cast<std::uint8_t>(1U << side_toward(drift.direction));
  for (TileNumber from = 0; from < count() && carried_.size() <= kMostLandings; ++from) {
    for (std::size_t side = 0; side < 4; ++side) {
      const TileNumber to = neighbours_[from][side];
      if (((sides[from] >> side) & 1U) == 0 || to == nowhere()) continue;
      carried_.add(to);
      for (const TileNumber landing : landings(to, side)) carried_.add(landing);
    }
    carried_.end_list();
  }
  return carried_.size() <= kMostLandings;
}

std::uint64_t FloorPlan::bytes() const {
  return tiles_.size() * sizeof(TileNumber) + cells_.capacity() * sizeof(Cell) +
         neighbours_.size() * sizeof(neighbours_[0]) + entries_.size() + landings_.bytes() + carried_.bytes();
}

}  // namespace gridwright
