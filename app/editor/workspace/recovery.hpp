#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "app/editor/jobs/worker.hpp"
#include "app/editor/model/project_contents.hpp"
#include "app/editor/workspace/file_version.hpp"
#include "engine/level/catalog.hpp"

namespace gridwright {
class PathLock;
}

namespace gridwright::editor {

/// Keeps copies of unsaved levels and projects in a folder of its own, apart from the designer's files. Each running
/// editor holds a lock on its subfolder, so an unlocked one is what a crash left behind.
class Recovery {
 public:
  struct Unsaved {
    std::uint64_t key = 0;  ///< The same for one document throughout.
    std::uint64_t revision = 0;
    std::string path;
    Level level;
    FileVersion version{};
    std::shared_ptr<const TextChanges> project{};  ///< For a project, in place of a level. `path` is its folder.
  };
  struct Found {
    std::string file;
    std::string path;  ///< Where the level belongs. Empty if it was never saved.
    Level level;
    FileVersion version{};  ///< Of `path`, as the work was made on it.
    std::optional<TextChanges> project{};
  };

  Recovery(std::string folder, const Catalog& catalog, std::function<void(const Error&)> on_failure);
  Recovery(const Recovery&) = delete;
  Recovery& operator=(const Recovery&) = delete;
  /// Leaves the copies that there are.
  ~Recovery();

  /// Makes the copies on disk those of these levels and no others, in the background.
  void keep(std::vector<Unsaved> levels);
  /// The same, but returns only when it is done. False if a copy could not be written.
  bool keep_now(std::vector<Unsaved> levels);

  /// What editors that are no longer running left. It stays on disk until `discard`, and a copy that cannot be
  /// read, such as a newer Gridwright's, stays for good.
  std::vector<Found> find_abandoned(const std::function<void(const Error&)>& on_unreadable = {});
  static void discard(const Found& found);

 private:
  void report(const std::optional<Error>& failure);

  std::string root_;
  std::string folder_;
  const Catalog* catalog_;
  std::function<void(const Error&)> on_failure_;
  std::vector<PathLock> locks_;
  std::map<std::uint64_t, std::uint64_t> written_;  ///< Revisions by key.
  bool failing_ = false;
  Worker worker_;
};

}  // namespace gridwright::editor
