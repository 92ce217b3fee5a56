#pragma once

#include <string>
#include <vector>

#include "engine/rules/state.hpp"

/// A level's goal in plain words, for a player.
namespace gridwright {

/// The objective's parts, then the `win` lines, each with its progress. Never empty.
std::vector<GoalStep> goal_steps(const State& state);
/// A sentence for each `lose` line.
std::vector<std::string> ways_to_lose(const State& state);

}  // namespace gridwright
