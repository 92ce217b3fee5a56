#include "engine/level/entity_spec.hpp"

#include "engine/ecs/field_value.hpp"

namespace gridwright {
namespace {

EntitySpec& append(EntitySpec& holder, std::string_view component, std::string_view field, const EntitySpec& held) {
  Value list = Value::list(holder.components[component][field].items());
  list.items().push_back(spec_to_value(held));
  return holder.set(component, field, std::move(list));
}

}  // namespace

EntitySpec& EntitySpec::named(std::string new_id) {
  id = std::move(new_id);
  unread.erase("id");
  return *this;
}

EntitySpec& EntitySpec::add(std::string_view component) {
  if (!components[component].is_object()) components.set(component, Value::object());
  return *this;
}

EntitySpec& EntitySpec::set(std::string_view component, std::string_view field, Value value) {
  add(component).components.find(component)->set(field, std::move(value));
  return *this;
}

EntitySpec& EntitySpec::remove(std::string_view component) {
  components.set(component, {});
  return *this;
}

EntitySpec& EntitySpec::set(const Schema& schema, const Row& row) {
  add(schema.name);
  for (const Field& field : schema.fields) {
    if (field.type == FieldType::link || field.type == FieldType::held) continue;
    set(schema.name, field.name, read_field(field, row.data()));
  }
  return *this;
}

EntitySpec& EntitySpec::carry(const EntitySpec& item) { return append(*this, "inventory", "items", item); }
EntitySpec& EntitySpec::affect(const EntitySpec& effect) { return append(*this, "status", "effects", effect); }

bool EntitySpec::is_plain() const {
  return id.empty() && !prefab.empty() && components.members().empty() && unread.members().empty();
}

bool EntitySpec::operator==(const EntitySpec& other) const {
  return id == other.id && prefab == other.prefab && components == other.components && unread == other.unread;
}

EntitySpec spec_from_value(const Value& object) {
  EntitySpec spec;
  for (const auto& [key, value] : object.members()) {
    if (key == "id" && (value.is_text() || value.is_null())) {
      spec.id = value.text();
    } else if (key == "prefab" && (value.is_text() || value.is_null())) {
      spec.prefab = value.text();
    } else if (key == "components" && value.is_object()) {
      spec.components = value;
    } else {
      spec.unread.members().push_back({key, value});
    }
  }
  return spec;
}

Value spec_to_value(const EntitySpec& spec, const Cell* at) {
  Value object = Value::object();
  if (!spec.id.empty()) object.set("id", spec.id);
  if (at != nullptr) object.set("at", Value::list({at->x, at->y}));
  if (!spec.prefab.empty()) object.set("prefab", spec.prefab);
  if (!spec.components.members().empty()) object.set("components", spec.components);
  for (const auto& [key, value] : spec.unread.members()) {
    const bool is_own_key = key == "id" || key == "at" || key == "prefab" || key == "components";
    if (!is_own_key || object.find(key) == nullptr) object.members().push_back({key, value});
  }
  return object;
}

}  // namespace gridwright
