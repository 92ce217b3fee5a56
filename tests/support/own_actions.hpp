#pragma once

#include <string>
#include <vector>

#include "engine/level/catalog.hpp"

namespace gridwright::testing {

/// A game whose every level has the action `shrug`, which does nothing and asks for the key D. A level with a curtain
/// on its board also has `fillers` more of that kind, and last `chant`, on the key Q. Said in column 2, it takes away
/// every curtain. With `promises`, its system allows the solver every shortcut that a system can.
Catalog chanting_catalog(int fillers, bool promises = true);

/// As `board`, with | for a curtain, which blocks.
Level curtained(const std::vector<std::string>& rows);

}  // namespace gridwright::testing
