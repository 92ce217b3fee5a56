#include "engine/platform/temporaries.hpp"

#include <algorithm>
#include <utility>

#include "engine/platform/filesystem.hpp"

namespace gridwright {

PathLock::PathLock(PathLock&& other) noexcept { *this = std::move(other); }

PathLock& PathLock::operator=(PathLock&& other) noexcept {
  std::swap(handle_, other.handle_);
  std::swap(is_lost_, other.is_lost_);
  return *this;
}

Temporary::~Temporary() {
  std::error_code ignored;
  if (!path_.empty()) fs::remove_all(path_, ignored);
}

bool is_temporary(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with(kTemporaryPrefix) && name.ends_with(kTemporarySuffix);
}

std::vector<fs::path> folder_entries(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
    paths.push_back(entry->path());
  std::ranges::sort(paths);
  return paths;
}

fs::path behind_links(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int i = 0; i < kMostLinks && fs::is_symlink(path, error); ++i)
    path = path.parent_path() / fs::read_symlink(path, error);
  return path;
}

void remove_file(const fs::path& path) {
  if (std::error_code error; !fs::is_directory(fs::symlink_status(path, error))) fs::remove(path, error);
}

void remove_empty_folder(const fs::path& path) {
  if (std::error_code error; fs::is_directory(fs::symlink_status(path, error))) fs::remove(path, error);
}

}  // namespace gridwright
