#pragma once

#include "engine/rules/bodies.hpp"

namespace gridwright {

/// Whether a cell of the entity is also a cell of something with the component, where either may be large.
template <class T>
[[gnu::noinline]] bool overlaps_any(const World& world, Entity entity) {
  bool found = false;
  each_cell_under(world, entity, world.cell_of(entity), [&](Cell cell) {
    each_covering(world, cell, [&](Entity other) { found = found || world.has<T>(other); });
  });
  return found;
}

/// Whether an entity is on the board, with an exit under one of its cells.
inline bool is_on_exit(const World& world, Entity entity) {
  const auto* position = world.try_get<Position>(entity);
  if (position == nullptr) return false;
  return world.any_at<Exit>(*position) ||
         (world.live_count(component_id<Footprint>) != 0 && overlaps_any<Exit>(world, entity));
}

}  // namespace gridwright
