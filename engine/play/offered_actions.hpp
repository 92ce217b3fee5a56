#pragma once

#include <span>

#include "engine/rules/state.hpp"

// In a PuzzleScript game, a list of actions can hold more than a player is offered.
namespace gridwright {

/// What an agent chooses from: the table's offered actions and, since an agent has no clock, `wait` in a game that
/// runs on one. It lasts as long as the program.
std::span<const Action> actions_on_offer(const State& state);
bool is_on_offer(const State& state, Action action);

/// Whether a win with this action in it can be compared with the minimum. Beside those on offer, that holds for `undo`
/// and `restart` where they can only lead back to a board that fewer actions have reached.
bool is_fair(const State& state, Action action);

}  // namespace gridwright
