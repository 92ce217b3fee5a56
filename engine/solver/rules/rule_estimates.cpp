#include "engine/solver/rules/rule_estimates.hpp"

#include "engine/solver/rules/rule_bounds.hpp"
#include "engine/solver/rules/rule_plan.hpp"

namespace gridwright {

Estimates rule_estimates_for(SearchSpace& space) {
  const std::shared_ptr<const Survey> survey = Survey::of(space.start);
  if (survey == nullptr) return {};
  Estimates estimates;
  Sorts spared = 0;
  std::vector<std::unique_ptr<Bound>> bounds;
  bounds.push_back(make_supply_bound(survey));
  bounds.push_back(make_mowing_bound(survey));
  if (bounds.back()) spared |= survey->rooted;
  if (std::optional<RulePlan> found = plan_under_rules(survey, space.start)) {
    spared |= found->delivered;
    estimates.plan = std::make_shared<const FloorPlan>(std::move(found->plan));
  }
  bounds.push_back(make_errand_bound(survey, space.start.world(), spared));
  estimates.bound = largest_of(std::move(bounds));
  return estimates;
}

}  // namespace gridwright
