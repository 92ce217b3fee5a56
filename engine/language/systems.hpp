#pragma once

#include "engine/language/program.hpp"
#include "engine/rules/state.hpp"

namespace gridwright::language {

/// Adds a program's systems, actions and conditions to a level's rules, with the promises that follow from what it
/// reads and writes. They play `Setup::program`.
void install(const Program& program, Ruleset& rules);

/// The part of that which plays the rules, without the judging.
void install_rounds(const Program& program, Ruleset& rules);

/// Whether `install` adds the system, or puts it in another's place.
bool plays_rules(const System& system);
/// Whether it is the one that lets machines answer the late rules.
bool settles_late(const System& system);

/// Whether a level whose pieces are kept in slots runs the system. If not, it must be one that has nothing to do there.
bool runs_on_slots(const System& system, const Program& program);
bool is_needless_on_slots(const System& system);

/// For a state that has just been built, with its own setup: remembers its board, and plays any start turn.
void open_game(State& state, Setup& setup);

/// The same game, in which an action that fires the rule on this line is cancelled.
State forbidding(const State& start, int line);

}  // namespace gridwright::language
