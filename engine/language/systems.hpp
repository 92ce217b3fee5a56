#pragma once

#include "engine/language/program.hpp"
#include "engine/rules/state.hpp"

namespace gridwright::language {

/// Adds a program's systems, actions and conditions to a level's rules, with the promises that follow from what it
/// reads and writes. They play `Setup::program`.
void install(const Program& program, Ruleset& rules);

/// The same game, in which an action that fires the rule on this line is cancelled.
State forbidding(const State& start, int line);

}  // namespace gridwright::language
