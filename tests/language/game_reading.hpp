#pragma once

#include "engine/interchange/puzzlescript/game.hpp"
#include "engine/rules/state.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/puzzlescript_games.hpp"

namespace gridwright::testing {

puzzlescript::Game game_from(std::string_view text);
/// The error's text, or "read".
std::string refusal_of(std::string_view text);
/// All that reading the game and validating its first level warn of, each once.
std::vector<std::string> warnings_about(std::string_view text);
/// With the first `old` replaced.
std::string with_replaced(std::string_view text, std::string_view old, std::string_view fresh);

/// The first map of a `game_with` after these actions, in its own characters. Rows are joined by "/", and a cell shows
/// its highest object.
std::string board_after(std::string_view text, std::string_view actions = "wait", std::uint32_t seed = 0);

}  // namespace gridwright::testing
