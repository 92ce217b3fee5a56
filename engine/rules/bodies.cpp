#include "engine/rules/bodies.hpp"

#include <algorithm>

namespace gridwright {
namespace {

Collision masks_of(const World& world, Entity entity) {
  const auto* masks = world.try_get<Collision>(entity);
  return masks != nullptr ? *masks : Collision{};
}

bool is_solid_body(const World& world, Entity entity) {
  return world.has<Blocking>(entity) || world.has<Pushable>(entity);
}

/// A twin shares a cell with neither the agent nor another twin.
bool are_rivals(const World& world, Entity a, Entity b) {
  return a != b && ((world.has<Twin>(a) && is_player(world, b)) || (world.has<Twin>(b) && is_player(world, a)));
}

bool faces_another_way(const World& world, Entity entity, Offset direction) {
  const auto* one_way = world.try_get<OneWay>(entity);
  return one_way != nullptr && direction != Offset{} && offset_of(one_way->facing) != direction;
}

}  // namespace

bool masks_meet(const World& world, Entity mover, Entity other) {
  return (masks_of(world, mover).from & masks_of(world, other).into) != 0;
}

bool stops(const World& world, Entity other, const Approach& approach) {
  const bool in_the_way = is_solid_body(world, other) || (approach.room == Room::own && world.has<Collidable>(other)) ||
                          faces_another_way(world, other, approach.direction) ||
                          are_rivals(world, approach.mover, other);
  return in_the_way && masks_meet(world, approach.mover, other);
}

std::optional<Entity> find_obstacle(const World& world, const Approach& approach, std::span<const Entity> ignored) {
  const auto* large = world.try_get<Footprint>(approach.mover);
  const auto* anchor = large != nullptr ? world.try_get<Position>(approach.mover) : nullptr;
  std::optional<Entity> obstacle;
  each_cell_under(world, approach.mover, approach.to, [&](Cell cell) {
    if (obstacle) return;
    if (!world.size().contains(cell)) {
      obstacle = Entity{};
      return;
    }
    // A large mover enters only the cells that it does not cover already.
    if (anchor != nullptr && large->covers(*anchor, cell)) return;
    each_covering(world, cell, [&](Entity other) {
      if (!stops(world, other, approach) || std::ranges::count(ignored, other) > 0) return;
      if (!obstacle || is_solid_body(world, other)) obstacle = other;
    });
  });
  return obstacle;
}

}  // namespace gridwright
