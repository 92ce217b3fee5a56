#pragma once

#include "engine/rules/bodies.hpp"

namespace gridwright {

// What plates, beams, shots and blasts share in meeting other pieces.

/// Calls `visit(Entity, Cell)` for the live entities on the board that have a component, in entity order.
template <class T, class Visit>
void each_placed(const World& world, Visit visit) {
  world.each_live<T>([&](Entity entity) {
    if (const auto* position = world.try_get<Position>(entity)) visit(entity, Cell(*position));
  });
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
