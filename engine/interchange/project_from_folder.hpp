#pragma once

#include <string>
#include <vector>

#include "engine/interchange/mapping.hpp"
#include "engine/level/catalog.hpp"
#include "engine/level/project.hpp"
#include "engine/platform/file_changes.hpp"

/// Making a project of levels that were in none, with the definitions that they share lifted out.
namespace gridwright {

struct ProjectOptions {
  std::string name{};              ///< Empty for the one in the folder's index, or else the folder's own.
  std::string textures{};          ///< The path of a texture map. Empty for the one in the folder, if there is one.
  std::string bundled_textures{};  ///< `textures_folder()`. Pictures from its maps are named, not copied.
  Mapping mapping{};               ///< For the folder's Tiled and LDtk files.
};

/// A project that is ready to be written.
struct PlannedProject {
  Project project;
  std::vector<FileChange> changes{};
  std::vector<std::string> notes{};     ///< What was done or left undone, beyond `summary`.
  std::vector<std::string> warnings{};  ///< What an import dropped or guessed, and images that are missing.

  /// What the levels now share, a line each, and then the notes.
  std::vector<std::string> summary() const;
};

struct SourceLevel {
  Level level;
  /// Its own level file, if it has one. That is rewritten if it lies in the project's folder; else it is copied.
  std::string file{};
  std::string chapter{};
};

/// The texture map in a folder of levels, or else the textures.json of a folder in it. Empty if there is none.
Result<std::string> find_texture_map(const std::string& folder);

/// Writes nothing. Every level plays as it did, which is checked. No file is replaced but the levels' own.
Result<PlannedProject> plan_project(const std::string& folder, std::vector<SourceLevel> levels,
                                    const ProjectOptions& options, const Catalog& catalog);
/// The same for the levels of the folder itself, in their order. The project's file takes the place of its index.
Result<PlannedProject> plan_project_from_folder(const std::string& folder, const ProjectOptions& options,
                                                const Catalog& catalog);

/// Plans that, and writes all the files or none.
Result<PlannedProject> project_from_folder(const std::string& folder, const ProjectOptions& options,
                                           const Catalog& catalog);

}  // namespace gridwright
