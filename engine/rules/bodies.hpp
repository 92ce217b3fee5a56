#pragma once

#include "engine/rules/basics.hpp"

namespace gridwright {

/// The blocking test: whether `mover` is kept out of a cell, which it would enter going in `direction`.
/// Without a mover, whether anything ordinary would be.
inline bool is_solid(const World& world, Cell cell, [[maybe_unused]] Entity mover = {},
                     [[maybe_unused]] Offset direction = {}) {
  return !world.size().contains(cell) || world.any_at<Blocking, Pushable>(cell);
}

/// The same for a mover that needs the cell to itself.
inline bool is_occupied(const World& world, Cell cell, [[maybe_unused]] Entity mover = {},
                        [[maybe_unused]] Offset direction = {}) {
  return !world.size().contains(cell) || world.any_at<Blocking, Pushable, Collidable>(cell);
}

/// Calls `visit(Entity)` for each blocking, pushable or collidable entity that covers a cell, in no particular order.
template <class Visit>
void each_body_at(const World& world, Cell cell, Visit visit) {
  world.each_at(cell, [&](Entity entity) {
    if (world.has<Blocking>(entity) || world.has<Pushable>(entity) || world.has<Collidable>(entity)) visit(entity);
  });
}

}  // namespace gridwright
