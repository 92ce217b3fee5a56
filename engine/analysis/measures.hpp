#pragma once

#include "engine/analysis/dead_ends.hpp"
#include "engine/analysis/shortest_ways.hpp"

namespace gridwright {

double direction_changes(std::vector<Action> actions);

/// From an analysis that has its solution and census. `ways` is null if the shortest solutions are not known.
std::vector<Measure> take_measures(const Analysis& analysis, const StateGraph& graph, const DeadEnds& dead_ends,
                                   const ShortestWays* ways);

}  // namespace gridwright
