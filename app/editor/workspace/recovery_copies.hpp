#pragma once

#include <optional>
#include <string>

#include "app/editor/model/project_contents.hpp"

/// How the unsaved work of a project, and of a level in one, is written down for recovery.
namespace gridwright::editor {

std::string write_unsaved_project(const std::string& folder, const TextChanges& unsaved);

struct UnsavedProject {
  std::string folder;
  TextChanges unsaved;
};
/// Nothing for any other document.
std::optional<UnsavedProject> read_unsaved_project(const Value& document);

/// The level standing alone, so that it opens even if its project has gone, with a note of what is its own.
Level with_project_noted(Level level);
/// The folder of the project that was noted. Empty if there is none.
std::string noted_project(const Level& level);
/// Takes the note off, and puts the level back in its project unless that is null.
Level back_in_project(Level level, std::shared_ptr<const Project> project);

}  // namespace gridwright::editor
