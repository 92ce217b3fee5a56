#pragma once

#include "engine/solver/search_space.hpp"

namespace gridwright {

/// Narrows a space further by what its relaxation says, which the plain search does not rely on. Idle pieces go, such
/// as a trigger that only speaks, and boxes that can fall into pits are no longer told apart.
SearchSpace narrow_by_relaxation(SearchSpace space);

}  // namespace gridwright
