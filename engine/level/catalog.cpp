#include "engine/level/catalog.hpp"

#include <stdexcept>

#include "engine/level/own_components.hpp"

namespace gridwright {
std::shared_ptr<const Ruleset> rules_for(const Level& level, const Catalog& catalog) {
  if (catalog.level_rules.empty()) return {std::shared_ptr<void>(), &catalog.rules};
  auto rules = std::make_shared<Ruleset>(catalog.rules);
  Problems reported_elsewhere;
  for (auto& schema : declare_own_components(level.components, reported_elsewhere))
    rules->add_own_component(std::move(schema));
  for (const auto& add : catalog.level_rules) add(level, *rules);
  return rules;
}

}  // namespace gridwright
