#include "engine/formats/foreign/properties.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/base/json.hpp"
#include "engine/base/spelling.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/level/own_components.hpp"

namespace gridwright::foreign {
namespace {

/// The one field of a piece that passes a test. Nothing if several do.
template <class Test>
FieldName only_field(const Piece& piece, Test test) {
  std::vector<FieldName> found;
  for (const Piece::Component& component : piece.components) {
    if (component.schema->name == "appearance") continue;
    for (const Field& field : component.schema->fields) {
      if (test(field)) found.push_back({component.schema, &field});
    }
  }
  return found.size() == 1 ? found.front() : FieldName{};
}

Value in_form_of(const Field& field, const Value& value) {
  if (field.type == FieldType::text && value.is_number()) return to_json(value);
  if (!value.is_text() || field.type == FieldType::text || field.type == FieldType::link) return value;
  if (field.type == FieldType::choice)
    return std::ranges::count(field.choices, value.text()) > 0 ? value : Value(snake_case(value.text()));
  // Tiled's properties are text unless the designer chooses a type.
  Result<Value> parsed = parse_json(value.text());
  return parsed ? *std::move(parsed) : value;
}

std::vector<std::string> component_names(const Resolver& resolver) {
  std::vector<std::string> names;
  for (const Schema* schema : resolver.components()) names.push_back(schema->name);
  return names;
}

class Applier {
 public:
  Applier(EntitySpec& spec, const Resolver& resolver, const Mapping& mapping, File& file)
      : spec_(&spec), piece_(resolver.resolve(spec)), resolver_(&resolver), mapping_(&mapping), file_(&file) {}

  bool set_named_field(const std::string& name, const Value& value) { return set(find_field(*resolver_, name), value); }

  bool set_likely_field(const std::string& name, const Value& value, bool is_only_reference) {
    if (const Value* renamed = mapping_->properties.find(name)) {
      const FieldName target = find_field(*resolver_, renamed->text());
      return target.field != nullptr && piece_.find(*target.schema) != nullptr && set(target, value);
    }
    if (resolver_->component(name) != nullptr && value.is_bool()) {
      value.flag() ? spec_->add(name) : spec_->remove(name);
      return true;
    }
    if (const Schema* schema = resolver_->component(name); schema != nullptr && value.is_object()) {
      spec_->add(name);
      return std::ranges::all_of(value.members(), [&](const Value::Member& member) {
        return set({schema, schema->find(member.key)}, member.value);
      });
    }
    const std::string wanted = snake_case(name);
    FieldName target = only_field(piece_, [&](const Field& field) { return field.name == wanted; });
    if (target.field == nullptr && is_only_reference && value.is_text())
      target = only_field(piece_, [](const Field& field) { return field.type == FieldType::link; });
    return set(target, value);
  }

  /// Any name will do for a property that is kept as data, so only what looks meant for a field is warned of.
  void warn_if_misspelt(const std::string& name, const Value& value, const std::string& layer) const {
    if (const std::optional<std::string> slip = slip_in(name, value))
      file_->warn(fmt::format("layer \"{}\": a property of {} is kept as data only: {}", layer, spec_->prefab, *slip));
  }

 private:
  std::optional<std::string> slip_in(const std::string& name, const Value& value) const {
    const std::string component = name.substr(0, name.find('.'));
    const Schema* schema = resolver_->component(component);
    if (schema != nullptr && component != name)
      return find_field(*resolver_, name).field == nullptr ? std::optional(unknown_field(*resolver_, name))
                                                           : std::nullopt;
    for (const Value::Member& member : value.members()) {
      if (schema != nullptr && schema->find(member.key) == nullptr)
        return unknown_field(*resolver_, name + "." + member.key);
    }
    if (component != name || value.is_bool() || value.is_object()) {
      if (auto slip = likely_slip("component", component, component_names(*resolver_))) return slip;
    }
    std::vector<std::string> fields;
    for (const Piece::Component& each : piece_.components) {
      if (each.schema->name != "appearance") std::ranges::copy(each.schema->field_names(), std::back_inserter(fields));
    }
    return likely_slip("field", snake_case(name), fields);
  }

  bool set(FieldName target, const Value& given) {
    if (target.field == nullptr || (given.is_null() && target.field->type != FieldType::link)) return false;
    Value value = in_form_of(*target.field, given);
    Row row = target.schema->defaults;
    if (const auto complaint = write_field(*target.field, row.data(), value)) {
      file_->note(fmt::format("a property of {} is kept as data only: {}", spec_->prefab, *complaint));
      return false;
    }
    spec_->set(target.schema->name, target.field->name, std::move(value));
    return true;
  }

  EntitySpec* spec_;
  Piece piece_;
  const Resolver* resolver_;
  const Mapping* mapping_;
  File* file_;
};

std::string type_of(const Value& value, bool is_reference) {
  if (is_reference && !value.is_list()) return "entity";
  if (value.is_bool()) return "bool";
  if (value.is_text()) return "string";
  if (!value.is_number() || std::abs(value.number()) > kLargestAmount) return "json";
  return value.integer() ? "int" : "float";
}

/// Widens the field's type if it has held other values. Says whether there was room for it.
bool declare_field(Value::List& fields, const std::string& name, const std::string& type) {
  const auto field = std::ranges::find_if(fields, [&](const Value& each) { return each["name"] == name; });
  if (field == fields.end()) {
    if (name.empty() || fields.size() == kMostOwnFields) return false;
    fields.push_back(Value::object({{"name", name}, {"type", type}}));
  } else if (const std::string old = (*field)["type"].text(); old != type) {
    const auto is_number = [](const std::string& each) { return each == "int" || each == "float"; };
    field->set("type", is_number(old) && is_number(type) ? "float" : "json");
  }
  return true;
}

Value::List& declared_fields(Value& declarations, const std::string& component) {
  Value* declaration = declarations.find(component);
  if (declaration == nullptr)
    declaration = &declarations.set(component, Value::object({{"help", "Properties from an imported map."}}));
  if (!(*declaration)["fields"].is_list()) declaration->set("fields", Value::list());
  return declaration->find("fields")->items();
}

}  // namespace

std::string snake_case(std::string_view name) {
  std::string words;
  char before = ' ';
  for (const char letter : trim(name)) {
    const bool is_gap = letter == ' ' || letter == '-' || letter == '.';
    if (letter >= 'A' && letter <= 'Z' && before >= 'a' && before <= 'z') words += '_';
    words += is_gap ? '_' : letter;
    before = letter;
  }
  return lower_case(words);
}

FieldName find_field(const Resolver& resolver, std::string_view dotted) {
  const std::size_t dot = dotted.find('.');
  const Schema* schema = dot == std::string_view::npos ? nullptr : resolver.component(dotted.substr(0, dot));
  const Field* field = schema == nullptr ? nullptr : schema->find(dotted.substr(dot + 1));
  return field == nullptr ? FieldName{} : FieldName{schema, field};
}

std::string unknown_field(const Resolver& resolver, std::string_view dotted) {
  const std::size_t dot = std::min(dotted.find('.'), dotted.size());
  const Schema* schema = resolver.component(dotted.substr(0, dot));
  if (schema == nullptr) return unknown_name("component", dotted.substr(0, dot), component_names(resolver));
  return unknown_name(schema->name + " field", dotted.substr(std::min(dot + 1, dotted.size())), schema->field_names());
}

bool is_written_as_json(const Field& field) {
  return field.type == FieldType::vector || field.type == FieldType::vectors || field.type == FieldType::rectangle ||
         field.type == FieldType::json || field.type == FieldType::held;
}

Properties apply_properties(EntitySpec& spec, const Properties& properties, const std::string& layer,
                            bool is_decoration, const Resolver& resolver, const Mapping& mapping, File& file) {
  Properties rest;
  if (properties.values.members().empty()) return rest;
  Applier applier(spec, resolver, mapping, file);
  for (const auto& [name, value] : properties.values.members()) {
    const bool is_reference = properties.references.contains(name);
    if (applier.set_named_field(name, value)) continue;
    if (!is_decoration && applier.set_likely_field(name, value, is_reference && properties.references.size() == 1))
      continue;
    if (!is_decoration || name.find('.') != std::string::npos) applier.warn_if_misspelt(name, value, layer);
    if (!value.is_null() || is_reference) rest.set(name, value, is_reference);
  }
  return rest;
}

void keep_properties(EntitySpec& spec, const Properties& properties, const std::string& kind, Value& declarations) {
  const std::string component = snake_case(kind) + "_properties";
  const bool has_room =
      declarations.find(component) != nullptr || declarations.members().size() + 1 < kMostOwnComponents;
  Value others = Value::object();
  for (const auto& [name, value] : properties.values.members()) {
    const std::string type = type_of(value, properties.references.contains(name));
    if (has_room && declare_field(declared_fields(declarations, component), name, type)) {
      spec.set(component, name, value);
    } else {
      others.set(name, value);
    }
  }
  if (others.members().empty()) return;
  declare_field(declared_fields(declarations, "properties"), "values", "json");
  spec.set("properties", "values", std::move(others));
}

}  // namespace gridwright::foreign
