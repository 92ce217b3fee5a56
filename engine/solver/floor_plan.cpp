#include "engine/solver/floor_plan.hpp"

#include <algorithm>
#include <iterator>

namespace gridwright {
namespace {

constexpr TileNumber kUnseen = ~TileNumber{0};
constexpr std::size_t kMostLandings = 1U << 20U;

std::optional<Relaxation> relaxation_of(const State& start) {
  const Setup& setup = start.setup();
  if (!start.lifecycle().all_promise(&SystemPromises::contained) || !setup.move.fixed || !setup.move.reads.declared ||
      !setup.objective.reads.declared || setup.objective.relax == nullptr || start.world().count<Agent>() != 1 ||
      !start.agent() || !setup.blueprints.empty()) {
    return std::nullopt;
  }
  Relaxation relaxation;
  std::vector<void (*)(const State&, Relaxation&)> told;
  for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
    for (const System& system : start.lifecycle().systems(static_cast<Phase>(phase))) {
      if (system.relax == nullptr && !system.promises.score_only) return std::nullopt;
      if (system.relax == nullptr || std::ranges::count(told, system.relax) > 0) continue;
      told.push_back(system.relax);
      system.relax(start, relaxation);
    }
  }
  setup.objective.relax(start, relaxation);
  if (!relaxation.is_complete || relaxation.is_walled == nullptr) return std::nullopt;
  return relaxation;
}

bool is_among(const std::vector<Entity>& sorted, Entity entity) {
  return std::ranges::binary_search(sorted, entity.index, {}, &Entity::index);
}

std::span<const Relaxation::Jump> jumps_from(const Relaxation& relaxation, Cell cell) {
  const auto first = std::ranges::lower_bound(relaxation.jumps, cell, reads_before, &Relaxation::Jump::from);
  return {first, std::ranges::upper_bound(relaxation.jumps, cell, reads_before, &Relaxation::Jump::from)};
}

}  // namespace

std::optional<FloorPlan> FloorPlan::of(const State& start) {
  std::optional<Relaxation> relaxation = relaxation_of(start);
  if (!relaxation) return std::nullopt;
  FloorPlan plan(start, *std::move(relaxation));
  if (!plan.is_steady(plan.agent_) || is_among(plan.relaxation_.pushed, plan.agent_) || !plan.lay_out(start))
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
  return learn_sides(start) && follow_jumps();
}

/// Any other piece is at most in the way.
void FloorPlan::choose_deliveries(const World& start) {
  const auto is_only_moved = [&](const Schema* schema) {
    const Promises promises = promises_.of(*schema);
    return promises.still || promises.only_moved;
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
      const auto side =
          static_cast<std::size_t>(std::ranges::find(kDirections, path[0].direction) - kDirections.begin());
      if (from == 0) sides_[direction] = side;
      if (side == 4 || side != sides_[direction] || path[0].target != beside(cells_[from], side)) return false;
    }
  }
  return std::ranges::is_permutation(sides_, std::array<std::size_t, 4>{0, 1, 2, 3});
}

bool FloorPlan::follow_jumps() {
  if (relaxation_.jumps.empty()) return true;
  landings_.resize(count() + 1);
  std::vector<TileNumber> seen_from(count(), kUnseen);
  std::size_t total = 0;
  for (TileNumber from = 0; from < count(); ++from) {
    std::vector<TileNumber>& found = landings_[from];
    seen_from[from] = from;
    for (std::size_t next = 0; next <= found.size(); ++next) {
      for (const Relaxation::Jump& jump : jumps_from(relaxation_, cells_[next == 0 ? from : found[next - 1]])) {
        const TileNumber to = tile(jump.to);
        if (to != nowhere() && std::exchange(seen_from[to], from) != from) found.push_back(to);
      }
    }
    total += found.size();
    if (total > kMostLandings) return false;
  }
  return true;
}

std::uint64_t FloorPlan::bytes() const {
  return tiles_.size() * sizeof(TileNumber) + cells_.capacity() * sizeof(Cell) +
         neighbours_.size() * sizeof(neighbours_[0]) + landings_.size() * sizeof(landings_[0]);
}

}  // namespace gridwright
