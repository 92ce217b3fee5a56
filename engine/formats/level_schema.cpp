#include "engine/formats/level_schema.hpp"

#include <limits>

#include "engine/base/file_format.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/formats/decoration_json.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/project_json.hpp"
#include "engine/formats/solution_json.hpp"
#include "engine/level/own_components.hpp"
#include "engine/render/pixel_art.hpp"
#include "engine/rules/game.hpp"

namespace gridwright {
namespace {

Value object(Value::Members members) { return Value::object(std::move(members)); }

Value with(Value schema, std::string_view key, Value value) {
  schema.set(key, std::move(value));
  return schema;
}

template <class T>
Value list_of(const std::vector<T>& items) {
  return Value::list({items.begin(), items.end()});
}

Value described(Value schema, const std::string& help) { return with(std::move(schema), "description", help); }
Value typed(const char* type) { return object({{"type", type}}); }
Value refer(const std::string& name) { return object({{"$ref", "#/definitions/" + name}}); }
Value all_of(Value::List parts) { return object({{"allOf", Value::list(std::move(parts))}}); }
Value any_of(Value::List parts) { return object({{"anyOf", Value::list(std::move(parts))}}); }
Value one_of(Value values) { return object({{"enum", std::move(values)}}); }
Value array_of(Value item) { return with(typed("array"), "items", std::move(item)); }
Value map_of(Value member) { return with(typed("object"), "additionalProperties", std::move(member)); }
Value having(Value::Members properties) { return object({{"properties", object(std::move(properties))}}); }
Value only(Value::Members properties) { return with(map_of(false), "properties", object(std::move(properties))); }
Value requiring(Value schema, Value::List keys) {
  return with(std::move(schema), "required", Value::list(std::move(keys)));
}

Value or_null(Value schema) {
  schema.set("type", Value::list({schema["type"], "null"}));
  return schema;
}

Value ranged(const char* type, double low, double high) {
  return object({{"type", type}, {"minimum", low}, {"maximum", high}});
}

Value tuple_of(Value item, int count) {
  return with(with(array_of(std::move(item)), "minItems", count), "maxItems", count);
}

Value field_values(const Field& field) {
  const auto number = [&] { return ranged("number", field.minimum, field.maximum); };
  switch (field.type) {
    case FieldType::integer:
      return field.allowed.empty() ? ranged("integer", field.minimum, field.maximum) : one_of(list_of(field.allowed));
    case FieldType::real: return number();
    case FieldType::boolean: return typed("boolean");
    case FieldType::text: return field.names_prefab ? all_of({refer("prefab_name")}) : typed("string");
    case FieldType::choice: return one_of(list_of(field.choices));
    case FieldType::link: return or_null(typed("string"));
    case FieldType::vector: return tuple_of(number(), 2);
    case FieldType::vectors: return array_of(tuple_of(number(), 2));
    case FieldType::colour: return with(typed("string"), "pattern", "^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$");
    case FieldType::rectangle: return tuple_of(number(), 4);
    case FieldType::held: return array_of(all_of({refer("held"), refer("fields")}));
    case FieldType::json: break;
  }
  return Value::object();
}

Value::Members fields_of(const Schema& schema) {
  Value::Members fields;
  for (const Field& field : schema.fields) {
    fields.push_back({field.name, with(described(field_values(field), field.help), "default",
                                       read_field(field, schema.defaults.data()))});
  }
  return fields;
}

/// A move function or an objective: its name, or an object with its name and parameters.
template <class Rule>
Value choice_of(const std::vector<Rule>& rules) {
  Value::List forms{typed("null")};
  for (const Rule& rule : rules) {
    const Value name = described(object({{"const", rule.name}}), rule.help);
    Value::Members keys = rule.parameters != nullptr ? fields_of(*rule.parameters) : Value::Members();
    keys.insert(keys.begin(), {"name", name});
    forms.push_back(name);
    forms.push_back(requiring(only(std::move(keys)), {"name"}));
  }
  return any_of(std::move(forms));
}

Value entity(Value::Members own_keys) {
  own_keys.push_back({"prefab", described(any_of({refer("prefab_name"), typed("null")}), "What it starts from.")});
  own_keys.push_back({"components", described(map_of(or_null(typed("object"))),
                                              "Merged over the prefab, field by field. Null removes one.")});
  return only(std::move(own_keys));
}

Value own_component() {
  const Value limit = or_null(ranged("number", -kLargestAmount, kLargestAmount));
  const Value name = with(typed("string"), "minLength", 1);
  const Value field = only({{"name", name},
                            {"type", one_of(list_of(own_field_types()))},
                            {"help", typed("string")},
                            {"default", Value::object()},
                            {"min", limit},
                            {"max", limit},
                            {"choices", array_of(name)}});
  return only({{"help", typed("string")},
               {"fields", with(or_null(array_of(requiring(field, {"name", "type"}))), "maxItems", kMostOwnFields)}});
}

/// `fields` checks the fields of an entity's built-in components, and `names` that it has no others.
Value definitions(const Catalog& catalog) {
  Value::List names;
  Value::Members components;
  Value::Members pockets;
  for (const Schema* schema : catalog.rules.components()) {
    names.emplace_back(schema->name);
    components.push_back({schema->name, described(or_null(only(fields_of(*schema))), schema->help)});
    for (const Field& field : schema->fields) {
      if (field.type == FieldType::held)
        pockets.push_back({schema->name, having({{field.name, array_of(refer("names"))}})});
    }
  }
  Value::List prefabs;
  for (const Prefab& prefab : catalog.prefabs) prefabs.emplace_back(prefab.name);

  const Value id = described(or_null(typed("string")), "Unique in the level. Other entities refer to it by this.");
  const Value at = described(tuple_of(ranged("integer", 0, kLargestSide - 1), 2), "[x, y], from the top left.");
  return object({{"placed", requiring(entity({{"id", id}, {"at", at}}), {"at"})},
                 {"held", entity({{"id", id}})},
                 {"prefab", entity({})},
                 {"prefab_name", any_of({one_of(Value::list(prefabs)), typed("string")})},
                 {"component_name", one_of(Value::list(names))},
                 {"fields", having({{"components", having(components)}})},
                 {"names", having({{"components", with(having(pockets), "propertyNames", refer("component_name"))}})},
                 {"own_component", own_component()}});
}

Value any_action(const Catalog& catalog) {
  const ActionTable& table = catalog.rules.actions();
  const Value named = one_of(actions_value(table.all(), table));
  // A level may bring actions of its own. The known names are then only for a text editor to offer.
  return any_of({named, typed("string"), ranged("integer", 0, ActionTable::kMostActions - 1)});
}

Value decoration_layer() {
  const auto pair = [](const char* type, double least) { return tuple_of(ranged(type, least, kFarthestTile), 2); };
  const Value row = with(typed("string"), "pattern", R"(^\s*((\.|([0-9]+:)?[0-9]+[xyd]*)(\*[0-9]+)?(\s+|$))*$)");
  return only({{"name", typed("string")},
               {"place", described(one_of(Value::list({"under", "ground", "over"})), "Where it is among the pieces.")},
               {"visible", typed("boolean")},
               {"opacity", ranged("number", 0, 1)},
               {"tint", field_values({.name = "", .help = "", .type = FieldType::colour})},
               {"offset", described(pair("number", -kFarthestTile), "Shifts the layer, in the board's cells.")},
               {"step", described(pair("number", kLeastLayerStep), "The size of its cells, in the board's.")},
               {"repeat_x", typed("boolean")},
               {"repeat_y", typed("boolean")},
               {"sheets", described(array_of(with(typed("string"), "minLength", 1)), "Those that its rows use.")},
               {"origin", described(pair("integer", -kFarthestTile), "The cell at which the first row starts.")},
               {"rows", described(array_of(row), "Tiles, with spaces between them.")}});
}

Value texture_entry(const Value& colour) {
  const Value row = with(typed("string"), "pattern", "^[.0-9]{1," + std::to_string(kLargestPixelArtSide) + "}$");
  const Value rows = with(with(array_of(row), "minItems", 1), "maxItems", kLargestPixelArtSide);
  const Value colours = with(array_of(colour), "maxItems", kMostPixelArtColours);
  return with(requiring(typed("object"), {"appearance"}), "properties",
              object({{"colours", described(or_null(colours), "Those that its pixels pick from.")},
                      {"pixels", described(or_null(rows), "A picture. A digit picks a colour, and a dot is clear.")}}));
}

/// In version 1 these keys are a studio's own, and may hold anything.
Value keys_of_version_two() {
  const Value colour = field_values({.name = "", .help = "", .type = FieldType::colour});
  const Value art = with(typed("object"), "properties",
                         object({{"background", described(or_null(colour), "What shows where the pictures are clear.")},
                                 {"sheets", array_of(requiring(typed("object"), {"name"}))},
                                 {"entries", array_of(texture_entry(colour))}}));
  const Value layers = with(array_of(decoration_layer()), "maxItems", kMostDecorationLayers);
  return object(
      {{"if", having({{"version", object({{"const", 1}})}})},
       {"else",
        having({{"project", or_null(typed("string"))}, {"art", or_null(art)}, {"decoration", or_null(layers)}})}});
}

Value level_keys(const Catalog& catalog) {
  const auto optional = [](Value schema, const std::string& help) {
    return described(or_null(std::move(schema)), help);
  };
  const Value side = ranged("integer", 1, kLargestSide);
  const Value count = ranged("integer", 0, kLargestAmount);
  const Value character = object({{"minLength", 1}, {"maxLength", 1}});
  constexpr auto kScore = static_cast<double>(kLargestScore);
  return object({
      {"$schema", described(typed("string"), "Where a text editor finds this schema.")},
      {"format", object({{"const", kLevelFormat}})},
      {"version", object({{"type", "integer"}, {"minimum", 1}, {"maximum", kLevelVersion}})},
      {std::string(kMarkKey), described(typed("string"), "Marks an export, which the next export may replace.")},
      {"project", described(Value::object(), "The path of its gridwright.json, from this file.")},
      {"name", optional(typed("string"), "The level's title.")},
      {"message", optional(typed("string"), "Text for the player.")},
      {"width", described(side, "In cells.")},
      {"height", described(side, "In cells.")},
      {"move", described(choice_of(catalog.rules.moves()), "How a direction becomes a path.")},
      {"objective", described(choice_of(catalog.rules.objectives()), "What wins.")},
      {"judge", described(one_of(Value::list({"turn", "submove", Value()})), "When a win or a loss is looked for.")},
      {"seed",
       optional(ranged("integer", 0, std::numeric_limits<std::uint32_t>::max()), "Decides all that is random.")},
      {"turn_limit", optional(ranged("integer", 1, kLargestAmount), "The game is lost if not won by this turn.")},
      {"turn", optional(count, "The turn count at the start.")},
      {"score", optional(ranged("integer", -kScore, kScore), "The score at the start.")},
      {"stars", optional(requiring(only({{"three", count}, {"two", count}}), {"three", "two"}),
                         "The most actions that earn three stars, and two.")},
      {"minimum", optional(count, "The fewest actions that win, if that is proved.")},
      {"solution", optional(array_of(any_action(catalog)), "Actions that win. There may be shorter wins.")},
      {"components", optional(map_of(refer("own_component")), "The level's own components, by name.")},
      {"prefabs", optional(map_of(refer("prefab")), "The level's own prefabs, by name.")},
      {"rules", optional(array_of(typed("string")), "The level's own rules, a line each.")},
      {"legend", optional(with(map_of(array_of(refer("prefab_name"))), "propertyNames", character),
                          "What each character of the map stands for: prefabs, bottom first.")},
      {"map", optional(array_of(typed("string")), "A row of legend characters for each row of the board.")},
      {"entities", optional(array_of(refer("placed")), "They go on top of what the map has.")},
      {"art", described(Value::object(), "The level's own texture map. Paths are from this file.")},
      {"decoration", described(Value::object(), "Layers of tiles that are only drawn, bottom first.")},
  });
}

/// Only a level's own rules can add to the catalog's actions.
Value unless_own_actions(const Catalog& catalog) {
  const ActionTable& table = catalog.rules.actions();
  if (!catalog.level_rules.empty()) return object({});
  const Value known =
      any_of({one_of(actions_value(table.all(), table)), ranged("integer", 0, static_cast<double>(table.size() - 1))});
  return object({{"if", any_of({requiring(object({}), {"rules"}), requiring(object({}), {"project"})})},
                 {"else", having({{"solution", object({{"items", known}})}})}});
}

/// Applies a definition to every entity and prefab, unless the level's own components are as `own` says, or it has a
/// project, whose components are out of sight.
Value unless_own_components(const Value& own, const std::string& definition) {
  return object({{"if", any_of({requiring(having({{"components", with(own, "type", "object")}}), {"components"}),
                                requiring(having({{"version", object({{"minimum", 2}})}}), {"project"})})},
                 {"else", having({{"entities", object({{"items", refer(definition)}})},
                                  {"prefabs", object({{"additionalProperties", refer(definition)}})}})}});
}

/// An own component hides a built-in one of the same name, whose fields then say nothing.
Value hides_a_component() {
  return object({{"not", object({{"propertyNames", object({{"not", refer("component_name")}})}})}});
}

}  // namespace

Value level_schema(const Catalog& catalog) {
  return object({{"$schema", "http://json-schema.org/draft-07/schema#"},
                 {"title", "Gridwright level"},
                 {"type", "object"},
                 {"required", Value::list({"format", "version", "width", "height"})},
                 {"properties", level_keys(catalog)},
                 {"allOf", Value::list({unless_own_components(hides_a_component(), "fields"),
                                        unless_own_components(object({{"minProperties", 1}}), "names"),
                                        unless_own_actions(catalog), keys_of_version_two()})},
                 {"definitions", definitions(catalog)}});
}

Value project_schema(const Catalog& catalog) {
  const auto optional = [](Value schema, const std::string& help) {
    return described(or_null(std::move(schema)), help);
  };
  const Value path = with(typed("string"), "minLength", 1);
  const Value lines = array_of(typed("string"));
  const Value chapter = requiring(only({{"name", typed("string")}, {"from", path}}), {"name", "from"});
  const Value keys = object({
      {"$schema", described(typed("string"), "Where a text editor finds this schema.")},
      {"format", object({{"const", kProjectFormat}})},
      {"version", object({{"const", 1}})},
      {"name", optional(typed("string"), "The game's title.")},
      {"components", optional(map_of(refer("own_component")), "The components that all levels share, by name.")},
      {"prefabs", optional(map_of(refer("prefab")), "The prefabs that all levels share, by name.")},
      {"rules", described(any_of({typed("string"), or_null(array_of(typed("string")))}),
                          "The rules that all levels share: the path of a text file, or the lines.")},
      {"textures", optional(typed("string"), "The path of the game's texture map.")},
      {"hidden_prefabs", optional(array_of(refer("prefab_name")), "Built-in prefabs that the palette leaves out.")},
      {"levels", optional(with(array_of(path), "uniqueItems", true), "The paths of the levels, in the order of play.")},
      {"chapters", optional(array_of(chapter), "Each has a name, and the path of its first level.")},
      {"puzzlescript", optional(only({{"prelude", lines}, {"sounds", lines}, {"closing_messages", lines}}),
                                "What is kept of a PuzzleScript game, for converting the project back.")},
  });
  return object({{"$schema", "http://json-schema.org/draft-07/schema#"},
                 {"title", "Gridwright project"},
                 {"type", "object"},
                 {"required", Value::list({"format", "version"})},
                 {"properties", keys},
                 {"allOf", Value::list({unless_own_components(hides_a_component(), "fields"),
                                        unless_own_components(object({{"minProperties", 1}}), "names")})},
                 {"definitions", definitions(catalog)}});
}

}  // namespace gridwright
