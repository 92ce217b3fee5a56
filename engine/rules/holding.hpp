#pragma once

#include <vector>

#include "engine/ecs/world.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// Lets an entity carry items.
struct Inventory {
  static Schema declare();
};

/// Lets an entity be under effects.
struct Status {
  static Schema declare();
};

/// Whether something is held as an item or as an effect.
enum class Pocket { inventory, status };

/// Takes the place of Position on an entity that another holds. Files nest the entity in its holder instead.
struct Held {
  Entity holder;
  Pocket pocket = Pocket::inventory;

  static Schema declare();
};

/// The component that gives a holder this pocket, and the reverse.
const Schema& pocket_schema(Pocket pocket);
Pocket pocket_of(const Schema& schema);

inline bool is_held_by(const World& world, Entity entity, Entity holder, Pocket pocket) {
  const Held* held = world.try_get<Held>(entity);
  return held != nullptr && held->holder == holder && held->pocket == pocket;
}

/// In entity order.
std::vector<Entity> holdings(const World& world, Entity holder, Pocket pocket);

/// Destroys an entity and lets go of what it held, for the garbage collector to take.
void destroy_holder(World& world, Entity entity);

}  // namespace gridwright
