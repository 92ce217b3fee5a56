#include "engine/debug/probe.hpp"

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/resolver.hpp"
#include "engine/rules/holding.hpp"

namespace gridwright {
namespace {

Value stored_value(const State& state, const Field& field, const Word* row) {
  if (field.type != FieldType::link) return read_field(field, row);
  const auto target = load_field<Entity>(field, row);
  return target ? entity_name(state, target) : Value();
}

Value holdings_value(const State& state, Entity holder, const Schema& schema) {
  Value::List labels;
  for (const Entity held : holdings(state.world(), holder, pocket_of(schema))) {
    labels.emplace_back(entity_label(state, held));
  }
  return Value::list(std::move(labels));
}

bool shows_holdings(FieldPath path) {
  if (path.field != nullptr) return path.field->type == FieldType::held;
  return std::ranges::count(path.schema->fields, FieldType::held, &Field::type) > 0;
}

}  // namespace

Schemas known_components(const State& state, const Catalog& catalog) {
  Schemas known = catalog.rules.components();
  for (const Schema* schema : schemas_of<Position, Held, Game>()) {
    if (std::ranges::count(known, schema) == 0) known.push_back(schema);
  }
  for (const auto& own : state.setup().own_components) known.push_back(own.get());
  std::ranges::sort(known, {}, &Schema::name);
  return known;
}

Result<const Schema*> find_component(const Schemas& known, std::string_view name) {
  const auto found = std::ranges::find(known, name, &Schema::name);
  if (found != known.end()) return *found;
  std::vector<std::string> names;
  for (const Schema* schema : known) names.push_back(schema->name);
  return Error{"", "", unknown_name("component", name, names)};
}

Result<const Field*> find_field(const Schema& schema, std::string_view name) {
  const Field* field = schema.find(name);
  if (field == nullptr && name == "current") field = schema.find(schema.name);
  if (field == nullptr && name == "max") field = schema.find("max_" + schema.name);
  if (field != nullptr) return field;
  if (schema.fields.empty()) return Error{"", "", schema.name + " has no fields"};
  return Error{"", "", unknown_name(schema.name + " field", name, schema.field_names())};
}

Result<FieldPath> find_path(const Schemas& known, std::string_view component, std::string_view field) {
  const Result<const Schema*> schema = find_component(known, component);
  if (!schema) return schema.error();
  if (field.empty()) return FieldPath{*schema};
  const Result<const Field*> found = find_field(**schema, field);
  if (!found) return found.error();
  return FieldPath{*schema, *found};
}

Value entity_name(const State& state, Entity entity) {
  const Origin origin = state.origin(entity);
  return origin.id.empty() ? Value(origin.order) : Value(origin.id.text());
}

Entity entity_named(const State& state, const Value& name) {
  if (name.is_text()) return state.find(name.text());
  const std::optional<std::int64_t> number = name.integer();
  for (const Entity entity : state.world().live_entities()) {
    if (number == state.order(entity)) return entity;
  }
  for (std::uint32_t slot = 0; slot < state.setup().scenery_origins.size(); ++slot) {
    if (number == state.order(Scenery::entity(slot))) return Scenery::entity(slot);
  }
  return {};
}

Value row_value(const State& state, const Schema& schema, const Word* row) {
  if (row == nullptr) return {};
  Value fields = Value::object();
  for (const Field& field : schema.fields) {
    if (field.type != FieldType::held) fields.set(field.name, stored_value(state, field, row));
  }
  return fields;
}

Value value_at(const State& state, Entity entity, FieldPath path) {
  const Word* row = state.world().row(entity, path.schema->id);
  if (row == nullptr) return {};
  if (path.field != nullptr) {
    return shows_holdings(path) ? holdings_value(state, entity, *path.schema) : stored_value(state, *path.field, row);
  }
  Value fields = Value::object();
  for (const Field& field : path.schema->fields) fields.set(field.name, value_at(state, entity, {path.schema, &field}));
  return fields;
}

std::string value_text(const Value& value) {
  if (value.is_null() || value.is_text()) return value.text();
  std::vector<std::string> parts;
  if (value.is_object()) {
    for (const auto& [key, member] : value.members()) parts.push_back(key + " " + value_text(member));
    return parts.empty() ? "yes" : join(parts, ", ");
  }
  if (!value.is_list()) return to_json(value);
  for (const Value& item : value.items()) parts.push_back(value_text(item));
  return "[" + join(parts, ", ") + "]";
}

bool changes_field(const Journal& journal, const Change& change, const Field* field) {
  if (field == nullptr || change.kind != Change::Kind::changed) return true;
  const auto bytes = [&](const Word* row) { return reinterpret_cast<const char*>(row) + field->offset; };
  return std::memcmp(bytes(journal.before(change)), bytes(journal.after(change)), field->size) != 0;
}

std::array<Entity, 2> holders_in(const Journal& journal, const Change& change) {
  if (change.schema == nullptr || change.schema->id != component_id<Held>) return {};
  const auto holder = [](const Word* row) { return row != nullptr ? from_row<Held>(row).holder : Entity{}; };
  return {holder(journal.before(change)), holder(journal.after(change))};
}

bool alters(const Journal& journal, const Change& change, Entity entity, FieldPath path) {
  if (change.schema == nullptr) return false;
  if (change.schema->id == path.schema->id) {
    return (!entity || change.entity == entity) && changes_field(journal, change, path.field);
  }
  if (change.schema->id != component_id<Held> || !shows_holdings(path)) return false;
  const auto is_in_pocket = [&](const Word* row) {
    if (row == nullptr) return false;
    const auto held = from_row<Held>(row);
    return held.pocket == pocket_of(*path.schema) && (!entity || held.holder == entity);
  };
  return is_in_pocket(journal.before(change)) || is_in_pocket(journal.after(change));
}

std::optional<Cell> whereabouts(const World& world, Entity entity) {
  for (int depth = 0; depth <= kDeepestNesting; ++depth) {
    if (const auto* position = world.try_get<Position>(entity)) return Cell(*position);
    const auto* held = world.try_get<Held>(entity);
    if (held == nullptr) break;
    entity = held->holder;
  }
  return std::nullopt;
}

}  // namespace gridwright
