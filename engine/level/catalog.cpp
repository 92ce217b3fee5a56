#include "engine/level/catalog.hpp"

#include "engine/level/own_components.hpp"

namespace gridwright {
std::shared_ptr<const Ruleset> rules_for(const Level& level, const Catalog& catalog) {
  Problems reported_elsewhere;
  return rules_for(
      level, catalog,
      declare_own_components(catalog.level_rules.empty() ? Value() : level.components, reported_elsewhere));
}

std::shared_ptr<const Ruleset> rules_for(const Level& level, const Catalog& catalog,
                                         std::span<const std::shared_ptr<const Schema>> own_components) {
  if (catalog.level_rules.empty()) return {std::shared_ptr<void>(), &catalog.rules};
  auto rules = std::make_shared<Ruleset>(catalog.rules);
  for (const auto& schema : own_components) rules->add_own_component(schema);
  const Level played = without_labels(level);
  for (const auto& add : catalog.level_rules) add(played, *rules);
  return rules;
}

}  // namespace gridwright
