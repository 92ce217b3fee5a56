#pragma once

#include <memory>

#include "engine/solver/bound.hpp"
#include "engine/solver/rules/survey.hpp"

namespace gridwright {

/// From the cells that the agent still has to enter, and those that it still can. Null if no cell has to be entered
/// and none ever closes.
std::unique_ptr<Bound> make_mowing_bound(std::shared_ptr<const Survey> survey);

/// From the moves and removals that the pieces named in the `win` lines still need. It leaves out the `spared` sorts.
/// Null if it could tell nothing.
std::unique_ptr<Bound> make_errand_bound(const std::shared_ptr<const Survey>& survey, const World& start, Sorts spared);

/// Knows only when a `win` line can never hold again, since a sort that it depends on is gone for good. Null if that
/// cannot happen.
std::unique_ptr<Bound> make_supply_bound(std::shared_ptr<const Survey> survey);

}  // namespace gridwright
