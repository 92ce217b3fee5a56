#pragma once

#include <string>

#include "engine/level/catalog.hpp"
#include "engine/level/problem.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {

/// Why a turn was taken back, as a clause that names the pieces of its loop. `state` is the one that it was tried on.
std::string fault_text(const State& state, const StepOutcome& outcome);

/// What `validate` finds, then the warnings that only playing can: a level that starts solved, a first action that has
/// to be taken back, and a stored solution that does not win.
Problems validate_in_play(const Level& level, const Catalog& catalog);

}  // namespace gridwright
