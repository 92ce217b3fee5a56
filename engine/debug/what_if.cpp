#include "engine/debug/what_if.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/language/piece_index.hpp"
#include "engine/level/from_state.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/identity.hpp"

namespace gridwright {
namespace {

using Complaint = std::optional<std::string>;

Complaint set_field(const State& state, const Schema& schema, std::string_view name, const Value& value, Row& row) {
  const Result<const Field*> found = find_field(schema, name);
  if (!found) return found.error().message;
  const Field& field = **found;
  if (field.type == FieldType::held) return field.name + " follows from each held entity's held.holder; change that";
  if (field.type != FieldType::link) return write_field(field, row.data(), value);
  const Entity target = entity_named(state, value);
  if (!target && !value.is_null()) return fmt::format("no entity has the id or number {}", excerpt(value));
  store_field(field, row.data(), target);
  return std::nullopt;
}

/// Where pieces are kept in slots, each holds one, and the boards to go back to have the scenery where it was drawn.
Complaint check_slot(State& state, Entity entity, Cell cell) {
  const language::PieceIndex& index = language::PieceIndex::of(state);
  const std::optional<std::uint32_t> slot = index.slots().slot_at(cell, index.entry(entity).layer);
  if (!slot || cell == state.world().cell_of(entity)) return std::nullopt;
  if (entity.is_scenery() && state.setup().checkpoints != nullptr)
    return "no rule moves this piece, so move it in the level instead";
  if (index.slots().occupant(*slot) != language::kVacant) return "that cell has a piece on the same collision layer";
  return std::nullopt;
}

/// What the rules take for granted, and no field's range can say.
Complaint check_row(const State& state, Entity entity, const Schema& schema, const Row& row) {
  const World& world = state.world();
  if (schema.id == component_id<Position> && !world.size().contains(from_row<Position>(row.data()))) {
    return fmt::format("the cell must be on the {} x {} board", world.size().width, world.size().height);
  }
  if (schema.check != nullptr) return schema.check(row.data());
  if (schema.id != component_id<Held>) return std::nullopt;
  const auto held = from_row<Held>(row.data());
  const Schema& pocket = pocket_schema(held.pocket);
  if (world.row(held.holder, pocket.id) == nullptr) return "the holder must have the component " + pocket.name;
  for (Entity above = held.holder; world.has<Held>(above); above = world.get<Held>(above).holder) {
    if (above == entity) return "an entity cannot be inside itself";
  }
  return std::nullopt;
}

World with_scenery_row(const World& world, Entity edited, const Schema& schema, const Row& row) {
  const auto row_of = [&](Entity entity, ComponentId id) {
    return entity == edited && id == schema.id ? row.data() : world.row(entity, id);
  };
  const auto tables = static_cast<ComponentId>(world.table_count());
  auto scenery = std::make_shared<Scenery>(world.size(), tables - component_type_count());
  for (std::uint32_t slot = 0; slot < world.count() - world.live_count(); ++slot) {
    const Entity entity = scenery->create(from_row<Position>(row_of(Scenery::entity(slot), component_id<Position>)));
    for (ComponentId id = 0; id < tables; ++id) {
      const Word* values = row_of(entity, id);
      if (values != nullptr && id != component_id<Position>) scenery->add(entity, *world.schema(id), values);
    }
  }
  scenery->finish();

  World copy(std::move(scenery));
  // A free slot keeps its version, so that stale handles stay stale.
  for (std::uint32_t slot = 0; slot < world.slot_count(); ++slot) copy.restore_slot(slot, world.slot_version(slot));
  for (const Entity entity : world.live_entities()) {
    for (const Schema* each : world.components_of(entity)) {
      copy.restore_row(entity.index, *each, world.row(entity, each->id));
    }
  }
  return copy;
}

}  // namespace

Result<Done> apply_edit(State& state, const Schemas& known, const Edit& edit, Journal& journal) {
  const Entity entity = edit.probe.entity;
  const Result<const Schema*> found = find_component(known, edit.probe.component);
  if (!found) return found.error();
  const Schema& schema = **found;
  if (!state.world().alive(entity)) return Error{"", "", "the entity does not exist at this point"};
  const Word* before = state.world().row(entity, schema.id);
  if (before == nullptr) return Error{"", "", entity_label(state, entity) + " has no " + schema.name};
  if (schema.id == component_id<Kind>) return Error{"", "", "a piece's kind cannot be changed"};
  if (edit.probe.field.empty() && !edit.value.is_object())
    return Error{"", "", "the value must be an object of fields"};

  Row row(before, before + schema.defaults.size());
  const Value fields = edit.probe.field.empty() ? edit.value : Value::object({{edit.probe.field, edit.value}});
  for (const auto& [name, value] : fields.members()) {
    if (const Complaint complaint = set_field(state, schema, name, value, row)) return Error{"", "", *complaint};
  }
  if (const Complaint complaint = check_row(state, entity, schema, row)) return Error{"", "", *complaint};
  if (schema.id == component_id<Position> && state.setup().slot_rules != nullptr) {
    if (const Complaint complaint = check_slot(state, entity, from_row<Position>(row.data())))
      return Error{"", "", *complaint};
  }
  if (schema.equal(before, row.data())) return Done{};

  Word* rows = journal.record(Change::Kind::changed, entity, &schema, row.size());
  std::ranges::copy(row, std::copy_n(before, row.size(), rows));
  if (entity.is_scenery()) {
    state.world() = with_scenery_row(state.world(), entity, schema, row);
  } else {
    state.world().write(entity, schema, row.data());
  }
  return Done{};
}

}  // namespace gridwright
