#pragma once

#include "engine/rules/fwd.hpp"

namespace gridwright {

/// The objective that the agent and every twin stand on exits.
void add_all_exit(Ruleset& rules);

}  // namespace gridwright
