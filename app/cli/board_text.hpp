#pragma once

#include <string>

#include "engine/rules/fwd.hpp"

namespace gridwright::cli {

/// The board with one character for each cell, Sokoban's where it has one. No line end after the last row.
std::string board_text(const State& state);

/// The turn, score and status, the agent's health and holdings, and the counters.
std::string status_text(const State& state);

}  // namespace gridwright::cli
