#pragma once

#include <cstdint>

#include "engine/level/level.hpp"

namespace gridwright::testing {

/// A small valid level of any kind that the solver has shortcuts for. Most are a puzzle that can be won, with a few
/// more pieces or rules that may spoil it or break a shortcut. The same for the same seed.
Level random_mixture(std::uint32_t seed);

}  // namespace gridwright::testing
