// The functions of gridwright.h for entities, and for what a step did to them.
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/c/gridwright.h"
#include "engine/c/handles.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/level/from_state.hpp"

using namespace gridwright;
using namespace gridwright::c;

namespace {

std::vector<std::string> component_names(const World& world, Entity entity) {
  std::vector<std::string> names;
  for (const Schema* schema : world.components_of(entity)) names.push_back(schema->name);
  std::ranges::sort(names);
  return names;
}

/// Null if the entity lacks it. A level's own component hides a built-in one of the same name.
const Schema* component_named(const State& state, Entity entity, std::string_view name) {
  for (const auto& own : state.setup().own_components) {
    if (own->name == name && state.world().row(entity, own->id) != nullptr) return own.get();
  }
  const std::vector<const Schema*> schemas = state.world().components_of(entity);
  const auto found = std::ranges::find(schemas, name, &Schema::name);
  return found != schemas.end() ? *found : nullptr;
}

Value field_value(const State& state, Entity entity, const Schema& schema, const Field& field) {
  if (field.type == FieldType::link || field.type == FieldType::held) {
    const Piece piece = piece_of(state, entity);
    if (const Piece::Component* component = piece.find(schema)) return piece.value(*component, field);
  }
  return read_field(field, state.world().row(entity, schema.id));
}

}  // namespace

int32_t gridwright_entities(int32_t play, GridwrightEntity* out, int32_t capacity) {
  return with_play(play, [&](const OpenPlay& open) {
    const State& state = open.state();
    std::vector<Entity> entities = state.world().live_entities();
    std::erase(entities, State::kGameEntity);
    for (std::uint32_t slot = 0; slot < state.setup().scenery_origins.size(); ++slot)
      entities.push_back(Scenery::entity(slot));
    if (capacity > 0) state.sort_in_entity_order(entities);
    return fill_list(entities, out, capacity, [&](Entity entity) {
      const auto* position = state.world().try_get<Position>(entity);
      const Cell cell = position != nullptr ? Cell(*position) : TurnEvent::kNowhere;
      return GridwrightEntity{open.number_of(entity), cell.x, cell.y};
    });
  });
}

const char* gridwright_entity_text(int32_t play, int32_t entity, int32_t which) {
  return with_play(play, [&](OpenPlay& open) -> const char* {
    const Entity found = open.entity_numbered(entity);
    if (!found) return no_such("entity", entity);
    switch (which) {
      case GRIDWRIGHT_ENTITY_KIND: return give_text(kind_of(open.state(), found));
      case GRIDWRIGHT_ENTITY_ID: return give_text(open.state().origin(found).id.text());
      case GRIDWRIGHT_ENTITY_COMPONENTS: return give_text(join(component_names(open.state().world(), found), "\n"));
      default: return no_such("text", which);
    }
  });
}

const char* gridwright_field(int32_t play, int32_t entity, const char* component, const char* field) {
  return with_play(play, [&](OpenPlay& open) -> const char* {
    const Entity found = open.entity_numbered(entity);
    if (!found) return no_such("entity", entity);
    if (component == nullptr || field == nullptr) return fail(GRIDWRIGHT_BAD_ARGUMENT, "the names must not be null");
    const Schema* schema = component_named(open.state(), found, component);
    if (schema == nullptr)
      return fail(GRIDWRIGHT_BAD_ARGUMENT, "the entity has no component " + excerpt(replace_invalid_utf8(component)));
    const Field* known = schema->find(field);
    if (known == nullptr)
      return fail(GRIDWRIGHT_BAD_ARGUMENT, schema->name + " has no field " + excerpt(replace_invalid_utf8(field)));
    const Value value = field_value(open.state(), found, *schema, *known);
    return give_text(value.is_text() ? value.text() : to_json(value));
  });
}

int32_t gridwright_events(int32_t play, GridwrightEvent* out, int32_t capacity) {
  static_assert(static_cast<int>(TurnEvent::Kind::other) == GRIDWRIGHT_OTHER);
  return with_play(play, [&](OpenPlay& open) {
    return fill_list(open.events(), out, capacity, [&](const TurnEvent& event) {
      return GridwrightEvent{static_cast<int32_t>(event.kind),
                             open.number_of(event.entity),
                             open.number_of(event.other),
                             event.from.x,
                             event.from.y,
                             event.to.x,
                             event.to.y};
    });
  });
}

const char* gridwright_event_text(int32_t play, int32_t event) {
  return with_play(play, [&](OpenPlay& open) -> const char* {
    if (!has_index(open.events(), event)) return no_such("event", event);
    return give_text(open.events()[static_cast<std::size_t>(event)].text);
  });
}
