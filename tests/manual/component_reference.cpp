#include <fmt/core.h>

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/resolver.hpp"
#include "tests/manual/references.hpp"

namespace gridwright::testing {
namespace {

constexpr std::string_view kComponentsIntroduction = R"(
Everything that a [level file](../level-format.md) can name: [components](#components), [prefabs](#prefabs),
[move functions](#move-functions) and [objectives](#objectives), and then the [systems](#systems) that act on them.
[Rules](../rules.md) and [Pieces](../pieces.md) say how they work together.
)";

std::string as_code(std::string_view text) { return fmt::format("`{}`", text); }
std::string component_link(const Schema& schema) { return fmt::format("[`{0}`](#{0})", schema.name); }
Value default_of(const Schema& schema, const Field& field) { return read_field(field, schema.defaults.data()); }

std::string field_table(const Schema& schema) {
  if (schema.fields.empty()) return "";
  std::string table = table_heading({"Field", "Takes", "Default", "Meaning"});
  for (const Field& field : schema.fields) {
    table += table_row({as_code(field.name), field.names_prefab ? "a prefab's name" : describe_values(field),
                        as_code(to_json(default_of(schema, field))), field.help});
  }
  return table;
}

std::string components_section(const Resolver& resolver) {
  std::vector<const Schema*> schemas = resolver.components();
  std::ranges::sort(schemas, {}, &Schema::name);
  std::vector<std::string> index;
  std::string entries;
  for (const Schema* schema : schemas) {
    index.push_back(component_link(*schema));
    entries += fmt::format("\n### {}\n\n{}\n{}", schema->name, schema->help, field_table(*schema));
  }
  return fmt::format(
      "\n## Components\n\nOne with no fields is written `{{}}`. A number with no range given is within ±{}.\n\n{}\n{}",
      kLargestAmount, join(index, "\n"), entries);
}

/// Its name, and the fields that differ from their defaults.
std::string component_summary(const Piece& piece, const Piece::Component& component) {
  std::vector<std::string> changed;
  for (const Field& field : component.schema->fields) {
    const Value value = piece.value(component, field);
    if (value != default_of(*component.schema, field)) changed.push_back(as_code(field.name) + " " + to_json(value));
  }
  return component_link(*component.schema) + (changed.empty() ? "" : " (" + join(changed, ", ") + ")");
}

std::string prefabs_section(const Resolver& resolver) {
  std::vector<std::string> names = resolver.prefab_names();
  std::ranges::sort(names);
  std::string text =
      "\n## Prefabs\n\nThe built-in prefabs never change. Fields that are not shown have their defaults.\n" +
      table_heading({"Prefab", "Components", "Appearance", "Priority"});
  for (const std::string& name : names) {
    const Piece& piece = *resolver.prefab(name);
    std::vector<std::string> components;
    for (const Piece::Component& component : piece.components) {
      if (component.schema != &schema_of<Appearance>()) components.push_back(component_summary(piece, component));
    }
    const Appearance looks = piece.get<Appearance>().value_or(Appearance{});
    text +=
        table_row({as_code(name), join(components, ", "),
                   as_code(looks.name.text()) + (looks.icon ? ", icon" : "") + (looks.background ? ", background" : ""),
                   std::to_string(looks.priority)});
  }
  return text;
}

template <class Rule>
std::string rules_section(std::string_view title, std::string_view key, const std::vector<Rule>& rules) {
  std::string text = fmt::format("\n## {}\n", title) + table_heading({as_code(key), "Meaning"});
  for (const Rule& rule : rules) text += table_row({as_code(rule.name), rule.help});
  for (const Rule& rule : rules) {
    if (rule.parameters != nullptr)
      text += fmt::format("\n`{}` has parameters:\n{}", rule.name, field_table(*rule.parameters));
  }
  return text;
}

std::string system_row(std::string_view phase, const Placement& placement, const System& system) {
  std::vector<std::string> needs;
  for (const Schema* schema : system.needs) needs.push_back(as_code(schema->name));
  std::string help = system.help;
  if (!system.replaces.empty()) help += " Replaces " + as_code(join(system.replaces, "`, `")) + ".";
  if (placement.only_with) {
    help += fmt::format(" Here only if `judge` is `{}`.", placement.only_with == Judge::turn ? "turn" : "submove");
  }
  return table_row({std::string(phase), as_code(system.name), join(needs, ", "), help});
}

std::string systems_section(const Ruleset& rules) {
  constexpr std::array<std::string_view, kPhaseCount> kPhases{"Before",  "Submove", "Use key", "Pick up",
                                                              "Arrival", "After",   "Settle",  "Own action"};
  std::string text =
      "\n## Systems\n\nIn the order of [a turn](../rules.md#a-turn). One that needs components runs only in levels "
      "with any "
      "of them.\n" +
      table_heading({"Phase", "System", "Needs", "Does"});
  for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
    for (const Placement& placement : rules.placements(static_cast<Phase>(phase))) {
      text += system_row(kPhases.at(phase), placement, *rules.find_system(placement.system));
    }
  }
  return text;
}

}  // namespace

std::string component_reference(const Catalog& catalog) {
  const Resolver resolver(Level{}, catalog);
  return page_heading("Component reference") + std::string(kComponentsIntroduction) + components_section(resolver) +
         prefabs_section(resolver) + rules_section("Move functions", "move", catalog.rules.moves()) +
         rules_section("Objectives", "objective", catalog.rules.objectives()) + systems_section(catalog.rules);
}

}  // namespace gridwright::testing
