#pragma once

#include <map>
#include <string>
#include <vector>

#include "app/editor/model/project_document.hpp"
#include "engine/solver/solver.hpp"

/// Edits to a project's list of levels. Each is one undo step. Levels go by their files, from the project's folder.
namespace gridwright::editor {

using LevelFiles = std::vector<std::string>;
/// The levels whose tabs have unsaved edits, as they are there.
using OpenLevels = std::map<std::string, Level>;

/// As it is in its tab, else in its file.
Result<Level> current_level(const ProjectContents& contents, const OpenLevels& open, const std::string& file);
/// In play order. The number of levels if it is not listed.
std::size_t place_of(const Project& project, const std::string& file);
/// The places of the first level of the chapter that has this one, and of the first level after that chapter.
std::pair<std::size_t, std::size_t> chapter_around(const Project& project, std::size_t place);

struct IncomingLevel {
  Level level;
  std::string file{};  ///< If it is to stay in a file of the project's folder. Otherwise it gets a new one.
};
/// They follow `after` in its chapter, or go last if that is not listed. Returns their files.
/// `warnings` gets the images that could not be copied in.
Result<LevelFiles> add_levels(ProjectDocument& document, std::vector<IncomingLevel> levels,
                              const std::string& after = "", std::vector<std::string>* warnings = nullptr);
/// Each copy follows its original. Returns the files of the copies.
Result<LevelFiles> duplicate_levels(ProjectDocument& document, const LevelFiles& files, const OpenLevels& open = {});
/// Each file stays in its folder, and keeps its bytes. Refused for a level with unsaved edits. Returns where they all
/// are.
Result<LevelFiles> name_files_after_levels(ProjectDocument& document, const LevelFiles& files,
                                           const OpenLevels& open = {});
/// A file outside the project's folder only leaves the list.
Refusal delete_levels(ProjectDocument& document, const LevelFiles& files);
/// Its file keeps its name.
Refusal rename_level(ProjectDocument& document, const std::string& file, const std::string& name);

/// To just before the level that is now at `place`, keeping their order, and into `chapter`.
Refusal move_levels(ProjectDocument& document, const LevelFiles& files, std::size_t place, const std::string& chapter);
/// One place earlier or later. At the edge of a chapter they cross the edge and keep their place.
Refusal shift_levels(ProjectDocument& document, const LevelFiles& files, bool is_later);

/// Gathers them where the first is, or after its chapter if they would cut that in two.
Refusal group_levels(ProjectDocument& document, const LevelFiles& files, const std::string& chapter);
/// Both are of the chapter that has this level.
Refusal rename_chapter(ProjectDocument& document, const std::string& file, const std::string& name);
Refusal dissolve_chapter(ProjectDocument& document, const std::string& file);

Refusal rename_project(ProjectDocument& document, const std::string& name);

/// Stores each level's best win, and its minimum if that is proved. Stars follow the win if they were the suggested
/// ones, or if nothing else shows that they can be earned.
/// With an `origin`, Undo in that level takes it back too.
Refusal store_solutions(ProjectDocument& document, const std::map<std::string, Solution>& solutions,
                        const OpenLevels& open = {}, Document* origin = nullptr);

}  // namespace gridwright::editor
