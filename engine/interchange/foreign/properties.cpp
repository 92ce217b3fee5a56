#include "engine/interchange/foreign/properties.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/base/json.hpp"
#include "engine/base/spelling.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/interchange/foreign/kept_data.hpp"
#include "engine/interchange/foreign/property_values.hpp"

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

bool is_pair(const Value& value) { return value.items().size() == 2 && value.items().front().is_number(); }

Value in_form_of(const Field& field, const Value& value, const Resolver& resolver) {
  if (field.type == FieldType::text && value.is_number()) return to_json(value);
  if (field.type == FieldType::link && value.items().size() == 1) return value.items().front();
  if (field.type == FieldType::vectors && is_pair(value)) return Value::list(Value::List(1, value));
  if (field.type == FieldType::vector && value.members().size() == 2) return Value::list({value["x"], value["y"]});
  if (field.names_prefab && value.is_text() && resolver.prefab(value.text()) == nullptr)
    return snake_case(value.text());
  if (!value.is_text() || field.type == FieldType::text || field.type == FieldType::link) return value;
  if (field.type == FieldType::choice)
    return std::ranges::count(field.choices, value.text()) > 0 ? value : Value(snake_case(value.text()));
  // Tiled's properties are text unless the designer chooses a type.
  Result<Value> parsed = parse_json(value.text());
  return parsed ? *std::move(parsed) : value;
}

bool is_set_reference(const Value& value) {
  const std::string* key = referenced_key(value);
  return key != nullptr && !key->empty();
}

void gather_references(const Value& value, std::vector<const Value*>& found) {
  if (referenced_key(value) != nullptr) found.push_back(&value);
  for (const Value& item : value.items()) gather_references(item, found);
  if (!is_class_value(value)) return;
  for (const Value::Member& member : value.members()) gather_references(member.value, found);
}

std::vector<std::string> component_names(const Resolver& resolver) {
  std::vector<std::string> names;
  for (const Schema* schema : resolver.components()) names.push_back(schema->name);
  return names;
}

/// One go at setting a piece's fields from its thing's properties.
class Applier {
 public:
  /// A field of a component in `suspects` is set only if the whole component then makes sense.
  Applier(const EntitySpec& start, const Thing& thing, const PropertyContext& context, std::set<std::string> suspects)
      : spec(start),
        piece_(context.resolver.resolve(start)),
        resolver_(&context.resolver),
        context_(&context),
        suspects_(std::move(suspects)) {
    for (const auto& [name, value] : thing.layer_properties.values.members()) apply(name, value);
    std::vector<const Value*> references;
    gather_references(thing.properties.values, references);
    const bool has_one_reference = references.size() == 1 && is_set_reference(*references.front());
    for (const auto& [name, value] : thing.properties.values.members()) {
      if (name == kOwnProperty) continue;
      Value unused = apply(name, value);
      if (has_one_reference && link_to_only_reference(name, unused)) continue;
      if (unused.is_null()) continue;
      if (!context.is_decoration || name.find('.') != std::string::npos) {
        // Any name will do for data, so only what looks meant for a field is warned of.
        if (const std::optional<std::string> slip = slip_in(name, unused)) slips.push_back(*slip);
      }
      rest.set(name, std::move(unused));
    }
  }

  /// The components whose fields are each in range, and yet wrong together or in what they hold.
  std::set<std::string> faulty_components() const {
    std::set<std::string> faulty;
    std::ranges::copy_if(changed_, std::inserter(faulty, faulty.end()),
                         [&](const std::string& name) { return fault_of(name, spec.components[name]).has_value(); });
    return faulty;
  }

  EntitySpec spec;
  Properties rest;
  std::vector<std::string> misfits;
  std::vector<std::string> slips;
  std::string guess;

 private:
  /// Returns what is left of the value: all, some members of a class, or null.
  Value apply(const std::string& name, const Value& value) {
    if (const FieldName named = find_field(*resolver_, name); named.field != nullptr)
      return set(named, value, context_->is_own_map) ? Value() : value;
    if (context_->is_decoration) return value;
    if (const Value* renamed = context_->mapping.properties.find(name)) {
      const FieldName target = find_field(*resolver_, renamed->text());
      return target.field != nullptr && piece_.find(*target.schema) != nullptr && set(target, value) ? Value() : value;
    }
    const std::string wanted = snake_case(name);
    const Schema* schema = resolver_->component(resolver_->component(name) != nullptr ? name : wanted);
    if (schema != nullptr && value.is_bool()) {
      value.flag() ? spec.add(schema->name) : spec.remove(schema->name);
      return {};
    }
    if (schema != nullptr && is_class_value(value)) return set_component(*schema, value);
    return set(only_field(piece_, [&](const Field& field) { return field.name == wanted; }), value) ? Value() : value;
  }

  /// A piece's one link takes its one reference, under any name. Says whether that uses up the property.
  bool link_to_only_reference(const std::string& name, const Value& unused) {
    std::vector<const Value*> references;
    gather_references(unused, references);
    if (references.empty() || context_->is_decoration || context_->mapping.properties.find(name) != nullptr)
      return false;
    const FieldName link = only_field(piece_, [](const Field& field) { return field.type == FieldType::link; });
    if (link.field == nullptr || context_->ids.of_key(*referenced_key(*references.front())) == nullptr ||
        !spec.components[link.schema->name][link.field->name].is_null())
      return false;
    // A portal's can hardly mean anything else, even within a class or a list.
    const bool is_whole = references.front() == &unused;
    if (!(is_whole || link.field->mutual) || !set(link, *references.front())) return false;
    if (!link.field->mutual) guess = fmt::format("{} of {} is its {}", excerpt(name), spec.prefab, link.field->name);
    return is_whole;
  }

  Value set_component(const Schema& schema, const Value& members) {
    spec.add(schema.name);
    Value unused;
    for (const auto& [name, value] : members.members()) {
      const Field* field = schema.find(schema.find(name) != nullptr ? name : snake_case(name));
      if (!set({&schema, field}, value)) unused.set(name, value);
    }
    return unused;
  }

  std::optional<std::string> slip_in(const std::string& name, const Value& value) const {
    const std::string component = name.substr(0, name.find('.'));
    const Schema* schema = resolver_->component(component);
    if (schema != nullptr && component != name)
      return find_field(*resolver_, name).field == nullptr ? std::optional(unknown_field(*resolver_, name))
                                                           : std::nullopt;
    for (const Value::Member& member : value.members()) {
      if (schema != nullptr && is_class_value(value) && schema->find(snake_case(member.key)) == nullptr)
        return unknown_field(*resolver_, name + "." + member.key);
    }
    if (component != name || value.is_bool() || is_class_value(value)) {
      if (auto slip = likely_slip("component", component, component_names(*resolver_))) return slip;
    }
    std::vector<std::string> fields;
    for (const Piece::Component& each : piece_.components) {
      if (each.schema->name != "appearance") std::ranges::copy(each.schema->field_names(), std::back_inserter(fields));
    }
    return likely_slip("field", snake_case(name), fields);
  }

  /// What Gridwright wrote is trusted, so that its level comes back as it was, right or wrong.
  bool set(FieldName target, const Value& given, bool is_trusted = false) {
    if (target.field == nullptr || (given.is_null() && target.field->type != FieldType::link)) return false;
    const std::optional<std::string> complaint = try_to_set(target, first_reading(given), is_trusted);
    const Value* second = second_reading(given);
    if (!complaint || (second != nullptr && !try_to_set(target, *second, is_trusted))) return true;
    misfits.push_back(*complaint);
    return false;
  }

  std::optional<std::string> try_to_set(FieldName target, const Value& given, bool is_trusted) {
    const auto& [schema, field] = target;
    Value value = plain_value(given, context_->ids, context_->cell);
    if (!is_trusted || !field->names_prefab) value = in_form_of(*field, value, *resolver_);
    Row row = schema->defaults;
    if (std::optional<std::string> complaint = write_field(*field, row.data(), value)) return complaint;
    const bool is_name = !value.text().empty() && (!is_trusted || is_set_reference(given));
    if (is_name && field->type == FieldType::link && !context_->ids.contains(value.text()))
      return fmt::format("{} names nothing in its level", field->name);
    if (is_name && field->names_prefab && resolver_->prefab(value.text()) == nullptr)
      return fmt::format("{} must be a prefab's name, not {}", field->name, excerpt(value));
    if (!is_trusted && suspects_.contains(schema->name)) {
      Value fields = spec.components[schema->name];
      fields.set(field->name, value);
      if (std::optional<std::string> fault = fault_of(schema->name, fields)) return field->name + ": " + *fault;
    }
    if (!is_trusted && (schema->check != nullptr || field->type == FieldType::held)) changed_.insert(schema->name);
    spec.set(schema->name, field->name, std::move(value));
    return std::nullopt;
  }

  std::optional<std::string> fault_of(const std::string& component, const Value& fields) const {
    Problems problems;
    resolver_->resolve({.prefab = spec.prefab, .components = Value::object({{component, fields}})}, "", problems);
    return problems.empty() ? std::nullopt : std::optional(problems.front().message);
  }

  Piece piece_;
  const Resolver* resolver_;
  const PropertyContext* context_;
  std::set<std::string> suspects_;
  std::set<std::string> changed_;
};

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

Properties apply_properties(EntitySpec& spec, const Thing& thing, const PropertyContext& context) {
  if (thing.properties.values.members().empty() && thing.layer_properties.values.members().empty()) return {};
  // Fields that depend on each other may be wrong until the last is set, so the first go checks only the outcome.
  Applier applied(spec, thing, context, {});
  if (std::set<std::string> faulty = applied.faulty_components(); !faulty.empty())
    applied = Applier(spec, thing, context, std::move(faulty));
  for (const std::string& misfit : applied.misfits)
    context.notes.add("properties that do not fit their fields are kept as data", spec.prefab + "'s " + misfit);
  if (!applied.guess.empty()) context.notes.add("a piece's only reference is taken for its only link", applied.guess);
  for (const std::string& slip : applied.slips) {
    context.notes.warn(
        fmt::format("layer \"{}\": a property of {} is kept as data only: {}", thing.layer, spec.prefab, slip));
  }
  spec = std::move(applied.spec);
  return std::move(applied.rest);
}

}  // namespace gridwright::foreign
