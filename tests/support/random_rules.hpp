#pragma once

#include <cstdint>

#include "engine/level/level.hpp"

namespace gridwright::testing {

/// Defines what rules in tests work on:
///
///     rock, sleeper                   blocking and collidable
///     gem, mark, pawn, apple, berry   nothing but an appearance
///     boulder                         built on rock
///     tile                            a component: value (0 to 9), lit, colour (red, blue or green) and label
void add_rule_pieces(Level& level);

/// A small valid level with random rules, among built-in pieces of every family. The same for the same seed. One with
/// chance has a turn limit.
Level ruled_level(std::uint32_t seed);
/// Gives such rules, and a few pieces for them, to a level that has none.
Level with_random_rules(Level level, std::uint32_t seed);

}  // namespace gridwright::testing
