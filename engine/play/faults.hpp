#pragma once

#include <string>

#include "engine/level/catalog.hpp"
#include "engine/level/problem.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {

/// Why a turn was taken back, as a clause that names its rule or the pieces of its loop. `state` is the one that it was
/// tried on.
std::string fault_text(const State& state, const StepOutcome& outcome);
/// The warning for a `StepOutcome::capped_line`.
std::string cap_text(int line);

/// Warnings of a cap or a fault in the rules that ran before the first action. `start` is the level's first state.
Problems opening_problems(const Level& level, const State& start, const Catalog& catalog);

/// Warnings of the rules that run up to their cap in any first action, or along these actions.
Problems cap_problems(const State& start, std::span<const Action> actions);

/// What `validate` finds, then the warnings that only playing can: a level that starts solved, a first action that has
/// to be taken back, a stored solution that does not win, and rules that either of the two runs up to their cap.
Problems validate_in_play(const Level& level, const Catalog& catalog);

}  // namespace gridwright
