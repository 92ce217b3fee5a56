#include "engine/interchange/foreign/map_settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "engine/base/json.hpp"
#include "engine/base/spelling.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/solution_json.hpp"
#include "engine/interchange/foreign/matching.hpp"
#include "engine/interchange/foreign/properties.hpp"
#include "engine/interchange/foreign/property_values.hpp"

namespace gridwright::foreign {
namespace {

const std::vector<std::string>& setting_names() {
  static const std::vector<std::string> names{"name", "message", "move", "objective", "judge", "seed", "turn_limit"};
  return names;
}

/// Null if the value does not fit.
Value as_setting(const std::string& key, const Value& value, const Ruleset& rules) {
  if (key == "seed" || key == "turn_limit") {
    const Result<Value> parsed = value.is_text() ? parse_json(value.text()) : Result(value);
    const std::int64_t number = parsed ? parsed->integer().value_or(-1) : -1;
    const bool fits = key == "seed" ? number >= 0 && number <= std::numeric_limits<std::uint32_t>::max()
                                    : number >= 1 && number <= kLargestAmount;
    return fits ? Value(number) : Value();
  }
  if (!value.is_text()) return {};
  if (key == "name" || key == "message") return value;
  for (const std::string& name : {value.text(), snake_case(value.text())}) {
    if ((key == "move" && rules.find_move(name) != nullptr) ||
        (key == "objective" && rules.find_objective(name) != nullptr) ||
        (key == "judge" && (name == "turn" || name == "submove")))
      return name;
  }
  return {};
}

void add_mapping(Value& document, const Mapping& mapping) {
  for (const auto& [key, value] : mapping.level.members()) {
    if ((key != "prefabs" && key != "components") || !document[key].is_object()) {
      document.set(key, value);
      continue;
    }
    for (const Value::Member& definition : value.members()) document.find(key)->set(definition.key, definition.value);
  }
}

}  // namespace

MapSettings read_settings(const Map& map, const Mapping& mapping, const Catalog& catalog, Notes& notes) {
  Value document = Value::object(own_property(map.properties).members());
  if (!map.name.empty()) document.set("name", map.name);
  document.set("format", kLevelFormat);
  if (document.find("version") == nullptr) document.set("version", kLevelVersion);
  document.set("width", map.size.width);
  document.set("height", map.size.height);
  Properties others;
  for (const auto& [name, given] : map.properties.values.members()) {
    const Value& value = first_reading(given);
    // An empty one is what the tools give to a level whose designer has chosen nothing.
    if (name == kOwnProperty || value.is_null() || value == "") continue;
    const std::string key = snake_case(name);
    if (std::ranges::count(setting_names(), key) == 0) {
      if (const auto slip = likely_slip("setting", key, setting_names()))
        notes.warn("a property of the map is kept as data only: " + *slip);
      others.set(name, given);
      continue;
    }
    Value setting = as_setting(key, value, catalog.rules);
    // A level that Gridwright wrote comes back as it was, right or wrong.
    if (setting.is_null() && map.is_own() && value.is_text() && (key == "move" || key == "objective")) setting = value;
    if (setting.is_null()) {
      notes.add("properties of the map that do not fit their settings are not used",
                fmt::format("{} is {}", excerpt(name), excerpt(value)));
      others.set(name, given);
    } else {
      document.set(key, std::move(setting));
    }
  }
  add_mapping(document, mapping);
  Value solution = document["solution"];
  if (solution.is_list()) document.erase("solution");
  Result<Level> level = level_from_value(document, catalog);
  if (!level) throw Refusal("the map's properties: " + level.error().text());
  return {*std::move(level), std::move(others), !document["objective"].is_null(), std::move(solution)};
}

void MapSettings::add_solution(const Catalog& catalog) {
  if (const Result<Done> read = read_solution(solution, level, catalog); !read)
    throw Refusal("the map's properties: " + read.error().text());
}

}  // namespace gridwright::foreign
