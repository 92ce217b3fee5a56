#pragma once

#include "engine/analysis/budget.hpp"
#include "engine/analysis/cheats.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// `find_cheats` for a valid level and its first state. One whose `verdict` is unsolvable needs no search.
/// If a win is known, cheats up to its length are looked for first, which takes far fewer states.
std::vector<Cheat> search_for_cheats(const Level& level, const State& start, Verdict verdict, const Budget& budget,
                                     const Catalog& catalog, int win_length = 0);

}  // namespace gridwright
