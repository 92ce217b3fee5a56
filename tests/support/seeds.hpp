#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "engine/level/level.hpp"

namespace gridwright::testing {

/// GRIDWRIGHT_SEEDS, if that is set.
int seed_count(int usually);

/// What is wrong with a level, or nothing.
using LevelCheck = std::function<std::string(const Level&)>;

/// Checks the levels of so many seeds, from GRIDWRIGHT_FIRST_SEED on. A failure prints the level without the rules and
/// pieces that the fault does not need.
void check_seeds(int count, const std::function<Level(std::uint32_t)>& make, const LevelCheck& check);

}  // namespace gridwright::testing
