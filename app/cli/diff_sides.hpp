#pragma once

#include "app/cli/inputs.hpp"
#include "engine/level/project.hpp"

namespace gridwright::cli {

/// One of the two versions. Of a folder's level files it keeps only what pairing needs, and reads them again later.
struct DiffSide {
  struct Entry {
    std::string name;
    std::string file;
    std::size_t number = 0;  ///< As in `Input`.
    bool has_own_name = false;
    std::size_t content = 0;               ///< A hash of all that its file says but its name.
    std::shared_ptr<const Level> level{};  ///< Null if it can be read again.
    std::shared_ptr<const Project> project{};
    bool has_own_art = false;  ///< Then it can differ by its images alone.
  };

  std::vector<Entry> levels{};
  std::shared_ptr<const Project> project{};  ///< The one that was named, or else its first level's.
  bool is_whole_project = false;
  bool is_game = false;  ///< A PuzzleScript file, whose text above the maps stands as its project.
};

/// Nothing after telling of an error. Git names a side that has no file /dev/null. A level that has been copied away
/// from its project, as git's are, is read as if it were at `home`.
std::optional<DiffSide> load_side(const std::string& path, const std::string& home, const LevelArguments& arguments,
                                  const Console& console);

Result<std::shared_ptr<const Level>> level_of(const DiffSide::Entry& entry, const Catalog& catalog);

/// A gridwright.json by itself, under any name, with the other files of the project at `home`. Nothing for any other
/// file. /dev/null is an empty project.
std::optional<Project> lone_project(const std::string& path, const std::string& home);

}  // namespace gridwright::cli
