#pragma once

#include "engine/analysis/analysis.hpp"
#include "engine/analysis/state_graph.hpp"

namespace gridwright {

/// `start` is the one that the graph was made from. Of equally close states it takes the first reached.
ClosestState find_closest(const State& start, StateGraph& graph, const Budget& budget);

}  // namespace gridwright
