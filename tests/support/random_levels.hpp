#pragma once

#include <cstdint>

#include "engine/level/level.hpp"
#include "engine/mechanisms/random.hpp"

namespace gridwright::testing {

/// A small valid level that mixes pieces, moves and objectives freely, often on one cell. The same for the same seed.
/// A windy one has a turn limit, so every one has a finite number of states, the score aside.
Level random_level(std::uint32_t seed);

/// The same with pieces that set each other off, from the functions in strewing.hpp.
Level mixed_level(std::uint32_t seed);

Action random_action(Mulberry32& random);

}  // namespace gridwright::testing
