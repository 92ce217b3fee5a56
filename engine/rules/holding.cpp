#include "engine/rules/holding.hpp"

namespace gridwright {
namespace {

Field held_field(std::string name, std::string help) { return {std::move(name), std::move(help), FieldType::held}; }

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

}  // namespace gridwright
