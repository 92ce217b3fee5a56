#pragma once

#include <optional>
#include <span>

#include "engine/rules/state.hpp"

// What a level's rules make of a player's keys and clock.
namespace gridwright {

/// Whether the level's keys are PuzzleScript's.
bool plays_as_puzzlescript(const State& state);
/// Whether its undo and restart must be played as turns: going back would also rewind random numbers and checkpoints.
bool keys_are_turns(const State& state);
/// The seconds from one `wait` to the next, in a game whose rules set `realtime_interval`.
std::optional<double> tick_seconds(const State& state);
/// Whether the seed can matter. Chance is rolled anew each turn, so a move that does not read the turn has none.
/// A game's own systems may have some all the same.
bool may_have_chance(const State& state);
/// Whether the actions are all a player's moves, with no tick, undo or restart, and so can be held against the minimum.
bool are_plain_moves(const State& state, std::span<const Action> actions);

}  // namespace gridwright
