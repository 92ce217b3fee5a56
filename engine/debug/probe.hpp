#pragma once

#include <string>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/ecs/field_path.hpp"
#include "engine/level/catalog.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

/// A field of one entity, or with no field its whole component. By name, so that it outlives a level's own schemas.
struct Probe {
  Entity entity;
  std::string component;
  std::string field{};

  bool operator==(const Probe&) const = default;
};

using Schemas = std::vector<const Schema*>;

/// By name, every component that can be asked about: the catalog's, the level's own, `position`, `held` and `game`.
Schemas known_components(const State& state, const Catalog& catalog);
/// The errors give the nearest name.
Result<const Schema*> find_component(const Schemas& known, std::string_view name);
/// `current` and `max` stand for the fields `NAME` and `max_NAME` of the component NAME.
Result<const Field*> find_field(const Schema& schema, std::string_view name);

Result<FieldPath> find_path(const Schemas& known, std::string_view component, std::string_view field);

/// For files and scripts: the entity's id, else its number in entity order. The game's own is 0.
Value entity_name(const State& state, Entity entity);
/// The reverse, among the living. No entity if there is none.
Entity entity_named(const State& state, const Value& name);

/// A row's fields, with links by `entity_name` and without held entities, which have rows of their own. Null for null.
Value row_value(const State& state, const Schema& schema, const Word* row);
/// What the path gives for an entity now, held entities included. Null if it lacks the component.
Value value_at(const State& state, Entity entity, FieldPath path);

/// For people: text without quotes, nothing for null, "yes" for a tag, and "x 1, y 2" for a row.
std::string value_text(const Value& value);

/// Whether the change gives the field another value. With no field, any change does.
bool changes_field(const Journal& journal, const Change& change, const Field* field);
/// Those whose holdings a change to a `held` row alters: the holder before and after. Either may be no entity.
std::array<Entity, 2> holders_in(const Journal& journal, const Change& change);
/// Whether the change alters what the path gives for `entity`, or with no entity for any.
bool alters(const Journal& journal, const Change& change, Entity entity, FieldPath path);

/// The entity's cell, or its holder's.
std::optional<Cell> whereabouts(const World& world, Entity entity);

}  // namespace gridwright
