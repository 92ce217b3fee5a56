#pragma once

#include <string>
#include <vector>

#include "engine/interchange/mapping.hpp"
#include "engine/level/catalog.hpp"
#include "engine/level/project.hpp"
#include "engine/platform/file_changes.hpp"

/// Bringing imported levels, with their art, into a project.
namespace gridwright {

/// The mapping, knowing the project's prefabs and components too, so that tiles and objects can become its pieces.
Mapping mapping_for(const Project& project, Mapping mapping);

/// The full path of where images are copied to: beside its texture map, unless that is among its other files or
/// outside it.
std::string image_folder_of(const Project& project);

struct ProjectImport {
  /// With the levels' sheets and entries in its `art`. Its `textures` and its list of levels are as they were.
  Project project;
  /// In no project yet, and without copies of the project's definitions. Their own art is only their pictures for
  /// pieces that other levels have too, such as walls, and how their groups are coloured.
  std::vector<Level> levels;
  /// The files to make, from the project's folder. None replaces another, and each is a whole image.
  std::vector<FileChange> images{};
  std::vector<Error> warnings{};  ///< The images that could not be read, and are not copied.
};

/// Writes nothing. A sheet, entry or image that the project has already is shared, and one whose name is taken gets a
/// number. A level that has some of the project's rules, and does not begin with all of them, is refused.
Result<ProjectImport> bring_into_project(Project project, std::vector<Level> levels,
                                         const Catalog& catalog = standard_catalog());

}  // namespace gridwright
