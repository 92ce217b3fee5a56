#include "app/editor/model/specs.hpp"

#include <algorithm>
#include <unordered_map>

#include "engine/ecs/field_value.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/turning.hpp"
#include "engine/rules/holding.hpp"

namespace gridwright::editor {
void edit_nested(EntitySpec& spec, const SpecEdit& edit) {
  edit(spec);
  for (const Pocket pocket : {Pocket::inventory, Pocket::status}) {
    Value* component = spec.components.find(pocket_schema(pocket).name);
    Value* list = component != nullptr ? component->find(pocket_schema(pocket).fields.front().name) : nullptr;
    if (list == nullptr) continue;
    for (Value& item : list->items()) {
      const EntitySpec before = spec_from_value(item);
      EntitySpec after = before;
      edit_nested(after, edit);
      if (after != before) item = spec_to_value(after);
    }
  }
}

void edit_every_spec(Level& level, const SpecEdit& edit) {
  const Board before = level.board;
  std::unordered_map<const void*, Stack> edited;
  before.each_stack([&](Cell cell, const Stack& stack) {
    const auto [entry, is_new] = edited.try_emplace(stack.identity(), stack);
    if (is_new) {
      std::vector<EntitySpec> specs = stack.specs();
      for (EntitySpec& spec : specs) edit_nested(spec, edit);
      if (specs != stack.specs()) entry->second = Stack(std::move(specs));
    }
    level.board.set(cell, entry->second);
  });
  for (Prefab& prefab : level.prefabs) edit_nested(prefab.spec, edit);
  for (PlacedSpec& stray : level.off_board) edit_nested(stray.spec, edit);
}

void edit_spec(Level& level, Spot spot, const SpecEdit& edit) {
  std::vector<EntitySpec> specs = level.board.at(spot.cell).specs();
  edit(specs.at(spot.index));
  if (specs != level.board.at(spot.cell).specs()) level.board.set(spot.cell, Stack(std::move(specs)));
}

void edit_links(EntitySpec& spec, const Resolver& resolver,
                const std::function<void(const Field&, std::string&)>& edit) {
  const Value components = spec.components;
  for (const auto& [name, fields] : components.members()) {
    const Schema* schema = resolver.component(name);
    for (const auto& [key, value] : fields.members()) {
      const Field* field = schema != nullptr ? schema->find(key) : nullptr;
      if (field == nullptr || field->type != FieldType::link || value.text().empty()) continue;
      std::string target = value.text();
      edit(*field, target);
      if (target != value.text())
        set_field(spec, resolver.prefab(spec.prefab), *schema, *field, target.empty() ? Value() : target);
    }
  }
}

void edit_spawned(EntitySpec& spec, const Resolver& resolver, const std::function<void(std::string&)>& edit) {
  for (auto& [component, fields] : spec.components.members()) {
    const Schema* schema = resolver.component(component);
    for (auto& [key, value] : fields.members()) {
      const Field* field = schema != nullptr ? schema->find(key) : nullptr;
      if (field == nullptr || !field->names_prefab || value.text().empty()) continue;
      std::string name = value.text();
      edit(name);
      value = name;
    }
  }
}

void rename_key(Value& object, const std::string& from, const std::string& to) {
  if (from == to || object.find(from) == nullptr) return;
  object.erase(to);
  std::ranges::find(object.members(), from, &Value::Member::key)->key = to;
}

void set_field(EntitySpec& spec, const Piece* base, const Schema& schema, const Field& field, const Value& value) {
  const Piece::Component* inherited = base != nullptr ? base->find(schema) : nullptr;
  const Value otherwise =
      inherited != nullptr ? base->value(*inherited, field) : read_field(field, schema.defaults.data());
  if (value == otherwise) {
    reset_field(spec, base, schema, field);
  } else {
    spec.set(schema.name, field.name, value);
  }
}

void reset_field(EntitySpec& spec, const Piece* base, const Schema& schema, const Field& field) {
  Value* fields = spec.components.find(schema.name);
  if (fields == nullptr || !fields->is_object()) return;
  fields->erase(field.name);
  if (fields->members().empty() && base != nullptr && base->find(schema) != nullptr) spec.components.erase(schema.name);
}

void add_component(EntitySpec& spec, const Piece* base, const Schema& schema) {
  if (spec.components[schema.name].is_object()) return;
  spec.components.erase(schema.name);
  if (base == nullptr || base->find(schema) == nullptr) spec.add(schema.name);
}

void remove_component(EntitySpec& spec, const Piece* base, const Schema& schema) {
  spec.components.erase(schema.name);
  if (base != nullptr && base->find(schema) != nullptr) spec.remove(schema.name);
}

void reorient(EntitySpec& spec, const Resolver& resolver, Orientation orientation) {
  each_turned_field(resolver.resolve(spec), orientation,
                    [&](const Schema& schema, const Field& field, const Value& value) {
                      set_field(spec, resolver.prefab(spec.prefab), schema, field, value);
                    });
}

std::string fresh_name(const std::string& wanted, const std::function<bool(const std::string&)>& is_taken) {
  const std::string stem = wanted.substr(0, wanted.find_last_not_of("0123456789") + 1);
  std::string name = wanted;
  for (int number = 2; is_taken(name); ++number) name = stem + std::to_string(number);
  return name;
}

std::string piece_label(const Piece& piece) {
  std::string kind = piece.prefab.empty() ? piece.get<Appearance>().value_or(Appearance{}).name.text() : piece.prefab;
  if (kind.empty()) kind = "entity";
  return piece.id.empty() ? kind : kind + " \"" + piece.id + "\"";
}

}  // namespace gridwright::editor
