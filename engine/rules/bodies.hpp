#pragma once

#include <optional>
#include <span>

#include "engine/rules/basics.hpp"
#include "engine/rules/collision.hpp"

namespace gridwright {

/// Whether it is blocking, pushable or collidable.
inline bool is_body(const World& world, Entity entity) {
  return world.has<Blocking>(entity) || world.has<Pushable>(entity) || world.has<Collidable>(entity);
}

/// Whether the player's actions move it.
inline bool is_player(const World& world, Entity entity) { return world.has<Agent>(entity) || world.has<Twin>(entity); }

/// Whether belts, ice, pits and the like take any notice of it.
inline bool has_weight(const World& world, Entity entity) { return is_body(world, entity) || is_player(world, entity); }

/// Whether their masks let `other` stop or affect `mover`. No entity, like one without `collision`, has all bits.
bool masks_meet(const World& world, Entity mover, Entity other);

/// One cell, for an entity without the component.
inline Footprint footprint_of(const World& world, Entity entity) {
  const auto* footprint = world.try_get<Footprint>(entity);
  return footprint != nullptr ? *footprint : Footprint{1, 1};
}

/// Calls `visit(Cell)` for the cells that an entity would cover from `anchor`, in reading order.
template <class Visit>
void each_cell_under(const World& world, Entity entity, Cell anchor, Visit visit) {
  const Footprint footprint = footprint_of(world, entity);
  for (int y = 0; y < footprint.height; ++y) {
    for (int x = 0; x < footprint.width; ++x) visit(anchor + Offset{x, y});
  }
}

/// Calls `visit(Entity)` for all that stand on a cell or reach over it, in no particular order.
template <class Visit>
void each_covering(const World& world, Cell cell, Visit visit) {
  world.each_at(cell, visit);
  const std::size_t large = world.live_count(component_id<Footprint>);
  if (large == 0) return;
  const auto consider = [&](Entity entity) {
    const auto* anchor = world.try_get<Position>(entity);
    const auto* footprint = world.try_get<Footprint>(entity);
    if (anchor != nullptr && footprint != nullptr && Cell(*anchor) != cell && footprint->covers(*anchor, cell))
      visit(entity);
  };
  constexpr int kReach = Footprint::kLongestSide;
  if (large <= kReach * kReach) return world.each_live<Footprint>(consider);
  for (int i = 1; i < kReach * kReach; ++i) world.each_at(cell + Offset{-(i % kReach), -(i / kReach)}, consider);
}

/// Calls `visit(Entity)` for each blocking, pushable or collidable entity that covers a cell, in no particular order.
template <class Visit>
void each_body_at(const World& world, Cell cell, Visit visit) {
  each_covering(world, cell, [&](Entity entity) {
    if (is_body(world, entity)) visit(entity);
  });
}

/// What a mover asks of a cell: that nothing solid is there, or no body at all.
enum class Room { shared, own };

/// Boxes and whatever else blocks need a cell of their own.
inline Room room_needed(const World& world, Entity mover) {
  return world.has<Blocking>(mover) || world.has<Pushable>(mover) ? Room::own : Room::shared;
}

/// A mover about to put its own cell on `to`. A jump has no direction, and so ignores one-way cells.
struct Approach {
  Entity mover;
  Cell to;
  Offset direction{};
  Room room = Room::shared;
};

/// Whether `other` would keep the mover out of a cell that it covers.
bool stops(const World& world, Entity other, const Approach& approach);

/// The blocking test in full: something that is in the way, other than the `ignored`. The edge is no entity.
std::optional<Entity> find_obstacle(const World& world, const Approach& approach, std::span<const Entity> ignored = {});

/// @cond internal
/// Whether the level has anything that makes blocking more than a matter of what stands on a cell.
inline bool has_refined_blocking(const World& world) {
  return (world.count<Collision>() | world.count<OneWay>() | world.live_count(component_id<Footprint>) |
          world.live_count(component_id<Twin>)) != 0;
}

/// The blocking test where it has not.
inline bool is_plainly_solid(const World& world, Cell cell) {
  return !world.size().contains(cell) || world.any_at<Blocking, Pushable>(cell);
}
inline bool is_plainly_occupied(const World& world, Cell cell) {
  return !world.size().contains(cell) || world.any_at<Blocking, Pushable, Collidable>(cell);
}
/// @endcond

/// The blocking test: whether `mover` is kept out of a cell, which it would enter going in `direction`.
/// Without a mover, whether anything ordinary would be.
inline bool is_solid(const World& world, Cell cell, Entity mover = {}, Offset direction = {}) {
  if (has_refined_blocking(world)) [[unlikely]]
    return find_obstacle(world, {mover, cell, direction, Room::shared}).has_value();
  return is_plainly_solid(world, cell);
}

/// The same for a mover that needs the cell to itself.
inline bool is_occupied(const World& world, Cell cell, Entity mover = {}, Offset direction = {}) {
  if (has_refined_blocking(world)) [[unlikely]]
    return find_obstacle(world, {mover, cell, direction, Room::own}).has_value();
  return is_plainly_occupied(world, cell);
}

}  // namespace gridwright
