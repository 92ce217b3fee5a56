#pragma once

#include "engine/language/players.hpp"

namespace gridwright {

/// The agent, else the first player, else no entity.
Entity first_player(const State& state);

/// The first cell in reading order that has a player. Unlike entity order, that is the same for equal boards.
std::optional<Cell> first_player_cell(const State& state);

}  // namespace gridwright
