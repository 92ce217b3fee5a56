#pragma once

#include <memory>
#include <vector>

#include "engine/solver/bound.hpp"
#include "engine/solver/search_space.hpp"

namespace gridwright {

/// What can be told of how far a win is, in the states that can be reached from one start. Either may be null.
struct Estimates {
  std::shared_ptr<const FloorPlan> plan;
  std::unique_ptr<Bound> bound;  ///< It and its copies must not outlive the plan.
};

/// Also tells the space what the plan has found out about its pieces, so make keys afterwards.
Estimates estimates_for(SearchSpace& space);

/// The largest of those that are not null, or null.
std::unique_ptr<Bound> largest_of(std::vector<std::unique_ptr<Bound>> bounds);

}  // namespace gridwright
