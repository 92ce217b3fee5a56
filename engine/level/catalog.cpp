#include "engine/level/catalog.hpp"

#include "engine/language/systems.hpp"
#include "engine/level/own_rules.hpp"

namespace gridwright {

std::shared_ptr<const Ruleset> rules_for(const Level& level, const Catalog& catalog) {
  if (catalog.level_rules.empty() && level.rules.empty()) return {std::shared_ptr<void>(), &catalog.rules};
  return rules_for(level, Resolver(level, catalog));
}

std::shared_ptr<const Ruleset> rules_for(const Level& level, const Resolver& resolver) {
  const Catalog& catalog = resolver.catalog();
  const std::shared_ptr<const language::Program> program = program_of(level, resolver);
  if (catalog.level_rules.empty() && program == nullptr) return {std::shared_ptr<void>(), &catalog.rules};
  auto rules = std::make_shared<Ruleset>(catalog.rules);
  for (const auto& schema : resolver.own_components()) rules->add_own_component(schema);
  if (program != nullptr) language::install(*program, *rules);
  const Level played = without_labels(level);
  for (const auto& add : catalog.level_rules) add(played, *rules);
  return rules;
}

}  // namespace gridwright
