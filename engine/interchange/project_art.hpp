#pragma once

#include <string>
#include <vector>

#include "engine/interchange/mapping.hpp"
#include "engine/level/project.hpp"
#include "engine/platform/file_changes.hpp"

/// Bringing imported levels, with their art, into a project.
namespace gridwright {

/// The mapping, knowing the project's prefabs and components too, so that tiles and objects can become its pieces.
Mapping mapping_for(const Project& project, Mapping mapping);

struct ProjectImport {
  /// With the levels' sheets and entries in its `art`, and with `textures` if it has art. Its list of levels is as it
  /// was.
  Project project;
  /// In no project yet, and with neither art of their own nor copies of the project's definitions.
  std::vector<Level> levels;
  /// The files to make, from the project's folder. None replaces another, and each is a whole image.
  std::vector<FileChange> images{};
  std::vector<Error> warnings{};  ///< The images that could not be read, and are not copied.
};

/// Writes nothing. A sheet, entry or image that the project has already is shared, and one whose name is taken gets a
/// number. `base` is the bundled map that lies under the art of a project which had none.
Result<ProjectImport> bring_into_project(Project project, std::vector<Level> levels,
                                         const std::string& base = "workshop");

}  // namespace gridwright
