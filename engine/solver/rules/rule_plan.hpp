#pragma once

#include <memory>
#include <optional>

#include "engine/solver/floor_plan.hpp"
#include "engine/solver/rules/survey.hpp"

namespace gridwright {

struct RulePlan {
  FloorPlan plan;
  Sorts delivered = 0;  ///< The sorts of its deliveries.
};

/// The floor plan of a level with rules of its own, on which what a rule only pushes counts as a box. Nothing if the
/// rules can put the agent on another cell. What the plan must know by its entity is named in the start's setup.
std::optional<RulePlan> plan_under_rules(const std::shared_ptr<const Survey>& survey, State& start);

}  // namespace gridwright
