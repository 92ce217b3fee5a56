#pragma once

#include "app/cli/inputs.hpp"

/// Telling of the problems of a PuzzleScript file by its lines.
namespace gridwright::cli {

/// Whether the problem is in the game's text above its maps, and so the same in every level.
bool is_of_whole_game(const Input& input, const std::string& path, const std::string& message);
/// The line of the file that a level's pointer stands for, from 1.
int line_in_game(const Input& input, const std::string& path);
/// Of an error whose place is such as "line 3, column 7". Else 0.
int line_of(const Error& error);
/// `Input::locate` for a map of a game.
Error locate_in_game(const Input& input, Error error);

}  // namespace gridwright::cli
