#pragma once

#include <cstdint>

#include "engine/level/level.hpp"

/// Levels with any number of machines, on a board that grows with them. In each the agent starts at [0, 0], and can go
/// right and left for ever.
namespace gridwright::testing {

/// Each plate has its own gate, and a box that two belts carry on and off it.
Level toggling_plates(int count);
/// The plate is to the right of the agent.
Level gates_on_one_channel(int count);
/// Harmless, and all after the agent.
Level chasing_guards(int count);
/// The same, with a wall that they must go round.
Level chasing_monsters(int count);
/// Each has its own receiver, and a box that two belts carry in and out of its beam.
Level flickering_lasers(int count);

/// A small board, dense with machines on a few channels. The same for the same seed.
Level crowded_machines(std::uint32_t seed);

}  // namespace gridwright::testing
