#include "engine/rules/holding.hpp"

#include "engine/pieces/items/collecting.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

Field held_field(std::string name, std::string help) { return {std::move(name), std::move(help), FieldType::held}; }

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

Schema Inventory::declare() {
  return describe<Inventory>("inventory", "Carries items.", {.unordered = true},
                             {held_field("items", "What it carries.")});
}

Schema Status::declare() {
  return describe<Status>("status", "Holds effects.", {.unordered = true},
                          {held_field("effects", "The effects that it has.")});
}

Schema Held::declare() {
  return describe<Held>("held", "Off the board, in another entity's keeping.", {.unread = true, .unordered = true},
                        {field("holder", &Held::holder, "Who has it."),
                         field("in", &Held::pocket, "As an item or as an effect.").named({"inventory", "status"})});
}

const Schema& pocket_schema(Pocket pocket) {
  return pocket == Pocket::inventory ? schema_of<Inventory>() : schema_of<Status>();
}

Pocket pocket_of(const Schema& schema) {
  return schema.id == component_id<Status> ? Pocket::status : Pocket::inventory;
}

std::vector<Entity> holdings(const World& world, Entity holder, Pocket pocket) {
  std::vector<Entity> entities;
  for (const auto [entity, held] : world.view<Held>()) {
    if (held.holder == holder && held.pocket == pocket) entities.push_back(entity);
  }
  return entities;
}

void destroy_holder(World& world, Entity entity) {
  if (world.has<Inventory>(entity) || world.has<Status>(entity)) {
    for (const auto [item, held] : world.view<Held>()) {
      if (held.holder == entity) world.remove<Held>(item);
    }
  }
  world.destroy(entity);
}

void add_holding(Ruleset& rules) {
  rules.add_components<Inventory, Status>();
  rules.add_system({.name = "garbage_collector",
                    .help = "Destroys entities that are neither on the board nor held.",
                    .run = system_function<collect_garbage>,
                    .needs = schemas_of<Collectible, Held>(),
                    .promises = {.contained = true, .settled = true, .forgetful = true, .local = true},
                    .relax = relaxes_nothing});
}

}  // namespace gridwright
