#pragma once

#include "app/cli/inputs.hpp"
#include "engine/interchange/project_from_folder.hpp"
#include "engine/interchange/puzzlescript/game.hpp"

namespace gridwright::cli {

/// Whether `convert` is to make a project: the output is a gridwright.json, and no level has that name already.
bool names_a_project(const std::string& output);

/// Makes a project of the arguments' levels, or of the very folder that `output` is in, and says what is shared.
void convert_to_project(const LevelArguments& arguments, const std::string& output, ProjectOptions options,
                        Console& console);
/// The same for a PuzzleScript game that has been read.
void convert_game_to_project(const LevelArguments& arguments, const puzzlescript::Game& game, const std::string& output,
                             const ProjectOptions& options, Console& console);

}  // namespace gridwright::cli
