#pragma once

#include "engine/solver/floor_plan.hpp"
#include "engine/solver/search_space.hpp"

namespace gridwright::slots {

/// A floor plan with deliveries, if all that the rules do to a lone player, and to the pieces that must each end on
/// certain cells, is to let the one push one of the others. Otherwise null.
std::shared_ptr<const FloorPlan> push_plan_of(const SearchSpace& space);

}  // namespace gridwright::slots
