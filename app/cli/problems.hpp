#pragma once

#include "app/cli/inputs.hpp"
#include "engine/level/project.hpp"

/// Telling of problems where they were written, and of a project's only once.
namespace gridwright::cli {

/// A project knows its files by their full paths. Those under the current folder are shown from there.
std::string shown_path(const std::string& full_path);
Error error_of(const PlacedProblem& placed);

struct FoundProblem {
  Error error;
  Severity severity = Severity::error;
  bool is_in_project = false;  ///< Whether it was written in one of the project's files.
  bool is_levels = true;       ///< If not, the project or the game has it whatever the level.
  int line = 0;                ///< In a PuzzleScript file.
};

/// Nothing if it is the project's, and has been told. One that stands in the project's files but comes of this level's
/// own definitions or pieces says which level that is.
std::optional<FoundProblem> news_of(const Input& input, const Problem& problem, Console& console);
/// On standard error, if it is news. An error sets the exit status either way.
void tell_problem(const Input& input, const Problem& problem, Console& console);

/// Warnings of images in the level's own art that cannot be read, each told once, and of sheets that it names and
/// lacks. An import has told of its own.
std::vector<FoundProblem> art_problems(const Input& input, Console& console);

/// What is wrong with the files of each argument that is a project. They count as told.
std::vector<FoundProblem> check_projects(const std::vector<std::string>& arguments, Console& console);

}  // namespace gridwright::cli
