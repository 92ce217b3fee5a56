#include "engine/interchange/foreign/kept_data.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/json.hpp"
#include "engine/interchange/foreign/properties.hpp"
#include "engine/interchange/foreign/property_values.hpp"
#include "engine/level/own_components.hpp"

namespace gridwright::foreign {
namespace {

bool has_lost_reference(const Value& value, const Ids& ids) {
  if (const std::string* key = referenced_key(value)) return !key->empty() && ids.of_key(*key) == nullptr;
  const auto is_lost = [&](const Value& part) { return has_lost_reference(part, ids); };
  return std::ranges::any_of(value.items(), is_lost) ||
         (is_class_value(value) && std::ranges::any_of(value.members(), is_lost, &Value::Member::value));
}

std::string field_type_for(const Value& given, const Ids& ids) {
  const Value& value = first_reading(given);
  const auto is_point = [](const Value& each) { return pointed_cell(each).has_value(); };
  if (referenced_key(value) != nullptr) return has_lost_reference(value, ids) ? "string" : "entity";
  if (is_point(value)) return "vector";
  if (!value.items().empty() && std::ranges::all_of(value.items(), is_point)) return "vectors";
  if (value.is_bool()) return "bool";
  if (value.is_text()) return "string";
  if (!value.is_number() || std::abs(value.number()) > kLargestAmount) return "json";
  return value.integer() ? "int" : "float";
}

/// Widens the field's type if it has held other values. Null if there is no room for it.
Value* declare_field(Value& declarations, const std::string& component, const std::string& name,
                     const std::string& type) {
  Value* declaration = declarations.find(component);
  if (declaration == nullptr)
    declaration = &declarations.set(component, Value::object({{"help", "Properties from an imported map."}}));
  if (!(*declaration)["fields"].is_list()) declaration->set("fields", Value::list());
  Value::List& fields = declaration->find("fields")->items();
  const auto field = std::ranges::find_if(fields, [&](const Value& each) { return each["name"].text() == name; });
  if (field == fields.end()) {
    if (name.empty() || fields.size() == kMostOwnFields) return nullptr;
    return &fields.emplace_back(Value::object({{"name", name}, {"type", type}}));
  }
  if (const std::string old = (*field)["type"].text(); old != type) {
    const auto is_number = [](const std::string& each) { return each == "int" || each == "float"; };
    field->set("type", is_number(old) && is_number(type) ? "float" : "json");
  }
  return &*field;
}

/// One place is left for the component that takes what has no other.
bool has_room_for(const Value& declarations, const std::string& component) {
  return declarations.find(component) != nullptr || declarations.members().size() + 1 < kMostOwnComponents;
}

}  // namespace

Value plain_value(const Value& value, const Ids& ids, Cell from) {
  if (const std::string* key = referenced_key(value)) {
    const std::string* id = ids.of_key(*key);
    return key->empty() ? Value() : Value(id != nullptr ? *id : "unresolved:" + *key);
  }
  if (const std::optional<Cell> cell = pointed_cell(value)) return Value::list({cell->x - from.x, cell->y - from.y});
  Value plain = first_reading(value);
  for (Value& item : plain.items()) item = plain_value(item, ids, from);
  for (Value::Member& member : plain.members()) member.value = plain_value(member.value, ids, from);
  return plain;
}

void keep_properties(EntitySpec& spec, const Properties& properties, const std::string& kind, const Ids& ids, Cell from,
                     Value& declarations, Notes& notes) {
  if (properties.values.members().empty()) return;
  const std::string component = snake_case(kind) + "_properties";
  const bool has_room = has_room_for(declarations, component);
  Value others = Value::object();
  for (const auto& [name, value] : properties.values.members()) {
    if (has_lost_reference(value, ids))
      notes.add("references to what is not in their level are kept as text", excerpt(name) + " of " + kind);
    if (has_room && declare_field(declarations, component, name, field_type_for(value, ids)) != nullptr) {
      spec.set(component, name, plain_value(value, ids, from));
    } else {
      others.set(name, plain_value(value, ids, from));
    }
  }
  if (others.members().empty()) return;
  declare_field(declarations, "properties", "values", "json");
  spec.set("properties", "values", std::move(others));
}

void keep_map_properties(const Properties& properties, const Ids& ids, Value& declarations, Notes& notes) {
  const std::string component = "map_properties";
  for (const auto& [name, value] : properties.values.members()) {
    const std::string type = field_type_for(value, ids);
    // A link takes no default.
    Value* field = has_room_for(declarations, component)
                       ? declare_field(declarations, component, name, type == "entity" ? "json" : type)
                       : nullptr;
    if (field != nullptr) field->set("default", plain_value(value, ids, {}));
    notes.add(field != nullptr ? "properties of the map that are not settings are kept as data, in map_properties"
                               : "properties of the map are left out, as the level has no room for them",
              excerpt(name));
  }
}

}  // namespace gridwright::foreign
