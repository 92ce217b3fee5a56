#pragma once

#include "engine/rules/state.hpp"

namespace gridwright {

/// The pieces on the board that get the player's actions, in entity order: the agent, unless the rules say who plays.
std::vector<Entity> players_of(const State& state);

}  // namespace gridwright
