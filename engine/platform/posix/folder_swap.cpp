#include "engine/platform/folder_swap.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace gridwright {
namespace {

namespace fs = std::filesystem;

/// Enough for any pack. A folder with more is somebody's whole project or home.
constexpr std::size_t kMostLinked = 20'000;

bool change_places([[maybe_unused]] const fs::path& one, [[maybe_unused]] const fs::path& other) {
#ifdef RENAME_EXCHANGE
  return ::renameat2(AT_FDCWD, one.c_str(), AT_FDCWD, other.c_str(), RENAME_EXCHANGE) == 0;
#else
  return false;
#endif
}

std::uint64_t inode_of(const fs::path& path) {
  struct stat status {};
  return ::lstat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

}  // namespace

FolderSwap::FolderSwap(const fs::path& folder, std::set<fs::path> leaving, const fs::path& coming)
    : folder_(folder),
      leaving_(std::move(leaving)),
      temporary_(folder.parent_path(), fs::file_type::directory),
      aside_(temporary_.path() / "folder") {
  std::error_code error;
  const bool is_public = (fs::status(folder, error).permissions() & fs::perms::sticky_bit) != fs::perms::none;
  is_in_place_ = !temporary_.error() && !is_public && link_all(folder_, aside_) && link_all(coming, aside_) &&
                 change_places(folder_, aside_);
}

FolderSwap::~FolderSwap() {
  if (!is_in_place_) return;
  if (change_places(folder_, aside_)) {
    move_new_files(aside_, folder_);
  } else {
    temporary_.keep();
  }
}

bool FolderSwap::link_all(const fs::path& from, const fs::path& to) {
  std::error_code error;
  const bool is_folder = fs::is_directory(fs::symlink_status(from, error));
  if (own_files_.size() > kMostLinked || (is_folder && ::access(from.c_str(), R_OK | X_OK) != 0)) return false;
  if (!is_folder && ::linkat(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), 0) != 0) return false;
  if (is_folder && fs::create_directory(to, error)) copy_permissions(from, to);
  own_files_.insert(inode_of(to));
  if (!is_folder) return true;
  return !error && std::ranges::all_of(folder_entries(from), [&](const fs::path& entry) {
    return is_temporary(entry) || leaving_.contains(entry) || link_all(entry, to / entry.filename());
  });
}

/// What other programs have saved into the copy in its short life.
void FolderSwap::move_new_files(const fs::path& from, const fs::path& to) const {
  for (const fs::path& entry : folder_entries(from)) {
    std::error_code error;
    if (!own_files_.contains(inode_of(entry))) {
      fs::rename(entry, to / entry.filename(), error);
    } else if (fs::is_directory(fs::symlink_status(entry, error))) {
      move_new_files(entry, to / entry.filename());
    }
  }
}

}  // namespace gridwright
