#pragma once

#include "app/cli/inputs.hpp"
#include "engine/interchange/puzzlescript/game.hpp"

namespace gridwright::cli {

bool names_a_folder(const std::string& output);

/// The PuzzleScript game that all these levels come from, with just those levels. Nothing if there is no such game.
Result<std::optional<puzzlescript::Game>> game_of(const std::vector<Input>& inputs, const Catalog& catalog);

/// What the level's game, or the project that was made of one, has beside its levels and a level file cannot carry.
std::vector<std::string> lost_with_game(const Input& input);

/// Writes the levels as one PuzzleScript game. `output` is its file, or a folder for that.
void convert_to_game(const LevelArguments& arguments, const std::vector<Input>& inputs, const std::string& output,
                     const std::string& textures, bool force, Console& console);

}  // namespace gridwright::cli
