#pragma once

#include <cstdint>
#include <memory>

#include "engine/solver/best_win.hpp"
#include "engine/solver/expander.hpp"
#include "engine/solver/win_finder.hpp"

// Best-first searches that give up the shortest win for an early one. Each looks only for wins that beat `best`, which
// must outlive it, and gives up at so many states.
namespace gridwright {

/// Weighted A*: states wait by their actions so far plus `percent` percent of their bound, or of their distance to a
/// win where the level has no bound. A high weight makes it greedy.
std::unique_ptr<WinFinder> make_weighted_search(const Expander& primary, const BestWin& best, std::uint64_t most_states,
                                                int percent);

/// Best-first width search: states wait by their novelty among those that lack as much, and then by their distance.
std::unique_ptr<WinFinder> make_novelty_search(const Expander& primary, const BestWin& best, std::uint64_t most_states);

}  // namespace gridwright
