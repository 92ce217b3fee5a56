#pragma once

#include "engine/solver/estimates.hpp"

namespace gridwright {

/// For a level with rules of its own on entities: its floor plan, and the bounds that rest on none. The plan's own
/// bounds are left to the caller.
Estimates rule_estimates_for(SearchSpace& space);

}  // namespace gridwright
