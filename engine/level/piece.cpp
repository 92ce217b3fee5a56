#include "engine/level/piece.hpp"

#include <algorithm>

#include "engine/ecs/field_value.hpp"
#include "engine/rules/ruleset.hpp"

namespace gridwright {

const Piece::Component* Piece::find(const Schema& schema) const {
  const auto found = std::ranges::find(components, &schema, &Component::schema);
  return found == components.end() ? nullptr : &*found;
}

const Piece::Component* Piece::find(std::string_view name) const {
  const auto found = std::ranges::find_if(components, [&](const Component& each) { return each.schema->name == name; });
  return found == components.end() ? nullptr : &*found;
}

std::string Piece::target(const Field& field) const {
  const auto found = std::ranges::find(links, &field, &Link::field);
  return found == links.end() ? "" : found->target;
}

void Piece::set_target(const Schema& schema, const Field& field, std::string target_id) {
  std::erase_if(links, [&](const Link& link) { return link.field == &field; });
  if (!target_id.empty()) links.push_back({&schema, &field, std::move(target_id)});
}

Piece::Component& Piece::add(const Schema& schema) {
  const auto place =
      std::ranges::find_if(components, [&](const Component& each) { return each.schema->name >= schema.name; });
  if (place != components.end() && place->schema == &schema) return *place;
  return *components.insert(place, {&schema, schema.defaults});
}

void Piece::remove(const Schema& schema) {
  std::erase_if(components, [&](const Component& each) { return each.schema == &schema; });
  std::erase_if(links, [&](const Link& link) { return link.schema == &schema; });
  std::erase_if(held, [&](const Holding& holding) { return holding.pocket == &schema; });
}

Value Piece::value(const Component& component, const Field& field) const {
  if (field.type == FieldType::link) return target(field).empty() ? Value() : target(field);
  Value result = read_field(field, component.row.data());
  if (field.type != FieldType::held) return result;
  for (const Holding& holding : held) {
    if (holding.pocket == component.schema) result.items().push_back(spec_to_value(written_out(holding.piece)));
  }
  return result;
}

bool Piece::all_promise(bool Promises::*promise) const {
  return std::ranges::all_of(components, [&](const Component& each) { return each.schema->promises.*promise; });
}

bool Piece::all_promise(bool Promises::*promise, const ComponentPromises& promises) const {
  return std::ranges::all_of(components, [&](const Component& each) { return promises.of(*each.schema).*promise; });
}

std::optional<Piece::Link> Piece::mutual_link() const {
  for (const Component& component : components) {
    const auto field = std::ranges::find(component.schema->fields, true, &Field::mutual);
    if (field != component.schema->fields.end()) return Link{component.schema, &*field, target(*field)};
  }
  return std::nullopt;
}

std::size_t Piece::entity_count() const {
  std::size_t count = 1;
  for (const Holding& holding : held) count += holding.piece.entity_count();
  return count;
}

EntitySpec written_out(const Piece& piece) {
  EntitySpec spec{.id = piece.id};
  for (const Piece::Component& component : piece.components) {
    spec.add(component.schema->name);
    for (const Field& field : component.schema->fields) {
      spec.set(component.schema->name, field.name, piece.value(component, field));
    }
  }
  return spec;
}

}  // namespace gridwright
