#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "engine/platform/filesystem.hpp"

/// The hidden files and folders that writes go through, and how to tell those in use from what a killed program left.
namespace gridwright {

inline constexpr std::string_view kTemporaryPrefix = ".gridwright-";
inline constexpr std::string_view kTemporarySuffix = ".tmp";

/// Marks a file or folder as in use. The system lets go when the process ends, however it ends.
class PathLock {
 public:
  PathLock() = default;
  /// Never waits.
  explicit PathLock(const fs::path& path);
  PathLock(PathLock&& other) noexcept;
  PathLock& operator=(PathLock&& other) noexcept;
  ~PathLock();

  bool is_held() const { return handle_ >= 0; }
  /// Another holds it, or has removed it. A lock may be neither held nor lost, as some file systems have none.
  bool is_lost() const { return is_lost_; }

 private:
  std::intptr_t handle_ = -1;
  bool is_lost_ = false;
};

/// An empty, hidden file or folder, which is removed with this object unless it has been renamed or is kept.
class Temporary {
 public:
  Temporary(const fs::path& folder, fs::file_type type);
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  ~Temporary();

  /// Why it could not be made.
  std::error_code error() const { return error_; }
  const fs::path& path() const { return path_; }
  void keep() { path_.clear(); }

 private:
  fs::path path_;
  std::error_code error_;
  PathLock lock_;
};

bool is_temporary(const fs::path& path);

/// Visits this user's temporaries of one type that no running program holds.
void for_each_leftover(const fs::path& folder, fs::file_type type, const std::function<void(const fs::path&)>& visit);

/// Sorted. Empty for what cannot be listed.
std::vector<fs::path> folder_entries(const fs::path& folder);

/// For tidying up: each leaves anything else alone, and reports no failure.
void remove_file(const fs::path& path);
void remove_empty_folder(const fs::path& path);

/// Where a chain of symbolic links ends, whether or not anything is there.
fs::path behind_links(fs::path path);

/// Gives `path` the permissions of `model` and, as far as this user may, its group and owner.
void copy_permissions(const fs::path& model, const fs::path& path);

}  // namespace gridwright
