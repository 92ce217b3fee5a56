#pragma once

#include "engine/rules/bodies.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {

// What plates, beams, shots and blasts share in meeting other pieces.

/// Calls `visit(Entity, Cell)` for the live entities on the board that have a component, in entity order.
template <class T, class Visit>
void each_placed(const World& world, Visit visit) {
  world.each_live<T>([&](Entity entity) {
    if (const auto* position = world.try_get<Position>(entity)) visit(entity, Cell(*position));
  });
}

/// For a `watch`: as `each_placed`, but it may leave out those whose cells nothing has changed on since the last watch,
/// and may visit one twice.
template <class T, class Visit>
void each_disturbed(const Turn& turn, Visit visit) {
  const World& world = turn.world();
  if (turn.is_first_watch() || world.live_count(component_id<T>) <= turn.changed_cells().size())
    return each_placed<T>(world, visit);
  for (const Cell cell : turn.changed_cells()) {
    each_covering(world, cell, [&](Entity entity) {
      if (!entity.is_scenery() && world.has<T>(entity)) visit(entity, world.cell_of(entity));
    });
  }
}

/// Whether a write is to one of these components.
template <class... Components>
bool is_write_to(const Change& change) {
  return change.schema != nullptr && ((change.schema->id == component_id<Components>) || ...);
}

/// Whether a body rises from the floor. Hazards that only lie there, such as spikes and lava, do not.
bool is_upright(const World& world, Entity body);

/// One of the upright bodies that cover a cell, other than `except`, or no entity. Which one must not matter.
Entity upright_at(const World& world, Cell cell, Entity except = {});

/// Hurts a living `target`, unless an effect takes the hit.
void harm(Turn& turn, Entity source, Entity target, int amount);

/// Harms the bodies on a cell, each once a turn for each source, and lights its bombs.
void strike(Turn& turn, Entity source, Cell cell, int amount);

}  // namespace gridwright
