#include "engine/pieces/items/collecting.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

/// Each live entity but the game's own should be on the board or held, so counting finds garbage without a loop.
bool has_garbage(const World& world) {
  return world.live_count() > 1 + world.live_count(component_id<Position>) + world.count<Held>();
}

void collect_garbage(Turn& turn) {
  World& world = turn.world();
  for (std::uint32_t slot = 1; has_garbage(world); ++slot) {
    const Entity entity{slot, world.slot_version(slot)};
    if (entity.version % 2 == 0 || world.has<Position>(entity) || world.has<Held>(entity)) continue;
    const std::size_t held_before = world.count<Held>();
    destroy_holder(world, entity);
    if (world.count<Held>() != held_before) slot = 0;  // What it held may come earlier.
  }
}

}  // namespace

void add_pockets(Kit& kit) {
  kit.rules.add_components<Inventory, Status>();
  kit.rules.add_system({.name = "garbage_collector",
                        .help = "Destroys entities that are neither on the board nor held.",
                        .run = system_function<collect_garbage>,
                        .needs = schemas_of<Collectible, Held>(),
                        .promises = {.contained = true, .settled = true, .forgetful = true, .local = true},
                        .relax = relaxes_nothing});
}

}  // namespace gridwright
