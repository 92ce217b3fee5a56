#pragma once

#include "engine/rules/fwd.hpp"

namespace gridwright {

/// The two systems of a submove: `push` and `movement`.
void add_walking(Ruleset& rules);

}  // namespace gridwright
