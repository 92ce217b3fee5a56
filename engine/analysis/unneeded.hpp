#pragma once

#include "engine/analysis/budget.hpp"
#include "engine/analysis/layout.hpp"

namespace gridwright {

/// `solution` is a shortest one from `start`, the level's first state.
UnneededPieces find_unneeded(const Layout& layout, const State& start, const std::vector<Action>& solution,
                             const Budget& budget);

}  // namespace gridwright
