#pragma once

#include "app/cli/inputs.hpp"
#include "engine/platform/overwrite_guard.hpp"

/// What the commands that make levels out of a level have in common.
namespace gridwright::cli {

/// The cells that `--area` names, in reading order. None for no text.
Result<std::vector<Cell>> parse_area(const std::string& text, Size size);

/// Whether `-o` names a PuzzleScript file, and not a folder.
bool is_game_output(const Input& source, const std::string& output);
/// Refuses, before any search, a PuzzleScript file that could not be written.
Result<Done> check_new_levels(const Input& source, const std::string& output, const OverwriteGuard& guard);
/// Saves levels that were made from `source` in a folder, or as the only maps of a copy of its game, each under its
/// comment. Returns the path of each. Writes nothing if there are none.
Result<std::vector<std::string>> save_new_levels(const Input& source, const std::vector<Level>& levels,
                                                 const std::vector<std::string>& comments, const std::string& output,
                                                 const OverwriteGuard& guard, const Catalog& catalog);

}  // namespace gridwright::cli
