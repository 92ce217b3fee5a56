#pragma once

#include <cstdint>

#include "engine/language/syntax.hpp"
#include "engine/level/level.hpp"

namespace gridwright::testing {

/// Random rules and a random board, in which every piece but the floor has a collision layer and no component but its
/// appearance. PuzzleScript would accept the rules. The same for the same seed.
Level random_slot_game(std::uint32_t seed);
/// The same on a board whose rows or columns are about as long as one or two words have bits.
Level random_long_slot_game(std::uint32_t seed);

/// The same level, kept from being held in slots by a rule that names a component, and never matches.
Level with_entities(Level level);

/// Throws if the lines have an error.
language::Script script_of(const std::vector<std::string>& lines);

}  // namespace gridwright::testing
