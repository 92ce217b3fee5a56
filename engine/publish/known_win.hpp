#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/level/level.hpp"
#include "engine/solver/solver.hpp"

/// What follows from a win that is not proved shortest.
namespace gridwright {

/// With the level's stored solution as the known win. The solver replays it, so a stale one does no harm.
SolveOptions with_stored_win(SolveOptions options, const Level& level);

/// Whether there is a win, but no proved minimum.
inline bool is_only_solvable(const Solution& solution) { return !solution.best_found.empty(); }

/// Where such a level's minimum lies: "between 31 and 43", or "at most 43" if nothing has been ruled out.
std::string bounds_text(int lower_bound, std::int64_t win_length);
std::string bounds_text(const Solution& solution);

/// Whether the thresholds are in order, and a win of this length earns three stars.
constexpr bool earns_three_stars(std::int64_t win_length, StarThresholds stars) {
  return win_length <= stars.three && stars.three <= stars.two;
}

/// A level's own stars if such a win earns three of them, and otherwise the suggested ones.
constexpr StarThresholds stars_for_win(std::int64_t win_length, const std::optional<StarThresholds>& own) {
  return own && earns_three_stars(win_length, *own) ? *own : suggest_stars(win_length);
}

/// Gives a level a solution, that minimum or none, and stars. A minimum above the win's length is left out. The stars
/// go by the minimum, or else by the win. Those that were only the suggested ones do not count as the level's own.
void store_win(Level& level, const std::vector<Action>& win, std::optional<int> minimum);

}  // namespace gridwright
