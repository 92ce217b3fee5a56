#pragma once

#include "engine/rules/state.hpp"

namespace gridwright {

/// The pieces on the board that get the player's actions, in entity order: the agent, unless the rules say who plays.
std::vector<Entity> players_of(const State& state);

/// The agent, else the first player, else no entity.
Entity first_player(const State& state);

/// The first cell in reading order that has a player. Unlike entity order, that is the same for equal boards.
std::optional<Cell> first_player_cell(const State& state);

}  // namespace gridwright
