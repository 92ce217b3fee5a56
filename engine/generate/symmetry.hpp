#pragma once

#include <string>

#include "engine/level/catalog.hpp"

namespace gridwright {

/// Text that two valid levels share just when one's board is the other's, flipped or turned. Directions turn with the
/// board. Ids count only for what they link, and the order within a cell does not count. In a level with
/// rules, kinds count, and so does any flip or turn that the rules can tell.
std::string shape_of(const Level& level, const Catalog& catalog);

}  // namespace gridwright
