#pragma once

#include <cstdint>

#include "engine/level/level.hpp"

/// Random levels with room enough for the solver's estimates and shortcuts to matter.
namespace gridwright::testing {

/// Boxes to push onto exits, mostly solvable, and often with a twist such as a portal, a gate or another move function.
Level random_warehouse(std::uint32_t seed);
/// Items to fetch and an exit to reach, among walls, effects, portals, pads and things that move.
Level random_errand(std::uint32_t seed);

}  // namespace gridwright::testing
