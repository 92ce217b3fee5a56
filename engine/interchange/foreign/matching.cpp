#include "engine/interchange/foreign/matching.hpp"

#include <fmt/core.h>

#include <array>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/foreign/properties.hpp"
#include "engine/level/validate.hpp"

namespace gridwright::foreign {
namespace {

using Basis = ImportReport::Basis;

constexpr std::array<std::pair<std::string_view, std::string_view>, 10> kOtherNames{{{"player", "agent"},
                                                                                     {"player_start", "agent"},
                                                                                     {"hero", "agent"},
                                                                                     {"human", "agent"},
                                                                                     {"goal", "exit"},
                                                                                     {"ground", "floor"},
                                                                                     {"solid", "wall"},
                                                                                     {"collision", "wall"},
                                                                                     {"enemy", "monster"},
                                                                                     {"teleporter", "portal"}}};

std::string prefab_for(const std::string& name, const Resolver& resolver) {
  const std::string plain = snake_case(name);
  const auto without = [&](std::string_view ending) {
    return plain.ends_with(ending) ? plain.substr(0, plain.size() - ending.size()) : plain;
  };
  for (const std::string& form : {name, plain, without("s"), without("es")}) {
    if (resolver.prefab(form) != nullptr) return form;
    for (const auto& [other, prefab] : kOtherNames) {
      if (form == other && resolver.prefab(prefab) != nullptr) return std::string(prefab);
    }
  }
  return "";
}

std::vector<EntitySpec> specs_of(const Value& mapped) {
  std::vector<EntitySpec> specs;
  if (mapped.is_null()) return specs;
  for (const Value& item : mapped.is_list() ? mapped.items() : Value::List{mapped})
    specs.push_back(item.is_text() ? EntitySpec::of(item.text()) : spec_from_value(item));
  return specs;
}

}  // namespace

std::string Match::becomes() const {
  if (is_decoration) return "decoration";
  std::vector<std::string> names;
  names.reserve(specs.size());
  for (const EntitySpec& spec : specs) names.push_back(spec.prefab.empty() ? "entity" : spec.prefab);
  return names.empty() ? "nothing" : join(names, " + ");
}

Value own_property(const Properties& properties) {
  const Value* text = properties.values.find(kOwnProperty);
  if (text == nullptr) return {};
  Result<Value> value = parse_json(text->text());
  if (!value) throw Refusal(fmt::format("the property \"{}\": {}", kOwnProperty, value.error().text()));
  if (!value->is_object()) throw Refusal(fmt::format("the property \"{}\" must be a JSON object", kOwnProperty));
  return *std::move(value);
}

Match match(const Thing& thing, const Mapping& mapping, const Resolver& resolver, bool is_own_map) {
  std::vector<std::string> names = thing.classes;
  if (!thing.name.empty()) names.push_back(thing.name);
  const std::string nameless = thing.tile.empty() ? "object" : thing.tile;

  std::vector<std::string> keys{thing.name, thing.tile};
  keys.insert(keys.end(), thing.classes.begin(), thing.classes.end());
  if (names.empty()) keys.push_back(nameless);
  keys.push_back("layer:" + thing.layer);
  for (const std::string& key : keys) {
    const Value* mapped = key.empty() ? nullptr : mapping.pieces.find(key);
    if (mapped != nullptr) return {key, Basis::mapping, mapped->is_null(), specs_of(*mapped)};
  }

  if (const Value written = own_property(thing.properties); written.is_object())
    return {thing.classes.empty() ? nameless : thing.classes.front(), Basis::name, false, {spec_from_value(written)}};
  for (const std::string& name : names) {
    std::string prefab = prefab_for(name, resolver);
    // Gridwright's crate covers four cells, and other people's is a box.
    if (prefab == "crate" && thing.shape.is_one_cell() && !is_own_map) prefab = "box";
    if (!prefab.empty()) return {name, Basis::name, false, {EntitySpec::of(prefab)}};
  }
  return {names.empty() ? nameless : names.front()};
}

void check_mapping(const Mapping& mapping, const Level& level, const Resolver& resolver) {
  const auto refuse = [&](const std::string& path, const std::string& message) {
    throw Refusal("the mapping " + Error{mapping.file, path, message}.text());
  };
  for (const Problem& problem : mapping.level.members().empty() ? Problems() : validate(level, resolver)) {
    const std::vector<std::string_view> steps = split(problem.path, '/');
    const Value* setting = steps.size() > 1 ? mapping.level.find(steps[1]) : nullptr;
    if (setting == nullptr || problem.severity != Severity::error) continue;
    // The map may have definitions of its own beside the mapping's.
    const bool is_definition = steps.size() > 2 && (steps[1] == "prefabs" || steps[1] == "components");
    if (!is_definition || setting->find(steps[2]) != nullptr) refuse("/level" + problem.path, problem.message);
  }
  for (const auto& [key, mapped] : mapping.pieces.members()) {
    const std::vector<EntitySpec> specs = specs_of(mapped);
    for (std::size_t i = 0; i < specs.size(); ++i) {
      const std::string path =
          mapped.is_list() ? pointer_to(pointer_to("/pieces", key), i) : pointer_to("/pieces", key);
      Problems problems;
      resolver.resolve(specs[i], path, problems);
      if (!problems.empty()) refuse(specs[i].is_plain() ? path : problems.front().path, problems.front().message);
    }
  }
  for (const auto& [key, target] : mapping.properties.members()) {
    if (find_field(resolver, target.text()).field == nullptr)
      refuse(pointer_to("/properties", key), unknown_field(resolver, target.text()));
  }
}

}  // namespace gridwright::foreign
