#pragma once

#include <cstdint>
#include <string_view>

#include "engine/level/level.hpp"

namespace gridwright::testing {

/// The one level of a game made by `game_with`, but with X and Y on one layer.
Level slot_level(std::string_view rules, std::string_view map, std::string_view conditions,
                 std::string_view prelude = "");

/// A small PuzzleScript game of a few usual mechanics, some of whose lines are left out, swapped or misspelt.
Level mutated_slot_game(std::uint32_t seed);
/// A walled room with two or three pieces that stick to each other.
Level sticky_slot_game(std::uint32_t seed);
/// A `random_slot_game` that has something to win.
Level winnable_slot_game(std::uint32_t seed);

}  // namespace gridwright::testing
