#include "engine/platform/temporaries.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <tuple>
#include <utility>

namespace gridwright {
namespace {

namespace fs = std::filesystem;

bool make_new(const fs::path& path, fs::file_type type) {
  if (type == fs::file_type::directory) return ::mkdir(path.c_str(), 0700) == 0;
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  return descriptor >= 0 && ::close(descriptor) == 0;
}

}  // namespace

PathLock::PathLock(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0 || ::flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
    is_lost_ = errno == EWOULDBLOCK || errno == ENOENT;
  } else if (::access(path.c_str(), F_OK) != 0) {
    is_lost_ = true;
  } else {
    handle_ = descriptor;
    return;
  }
  if (descriptor >= 0) ::close(descriptor);
}

PathLock::~PathLock() {
  if (is_held()) ::close(static_cast<int>(handle_));
}

Temporary::Temporary(const fs::path& folder, fs::file_type type) {
  constexpr int kMostTries = 1000;
  static std::atomic<unsigned> serial = 0;
  int failure = EEXIST;
  for (int i = 0; i < kMostTries && failure == EEXIST; ++i) {
    fs::path path = folder / fmt::format("{}{}-{}{}", kTemporaryPrefix, ::getpid(), serial++, kTemporarySuffix);
    if (!make_new(path, type)) {
      failure = errno;
      continue;
    }
    lock_ = PathLock(path);
    if (lock_.is_lost()) continue;  // Another program has just taken it for a leftover.
    path_ = std::move(path);
    return;
  }
  error_ = {failure, std::generic_category()};
}

void for_each_leftover(const fs::path& folder, fs::file_type type, const std::function<void(const fs::path&)>& visit) {
  for (const fs::path& path : folder_entries(folder)) {
    std::error_code error;
    struct stat status {};
    if (!is_temporary(path) || fs::symlink_status(path, error).type() != type) continue;
    if (::lstat(path.c_str(), &status) != 0 || status.st_uid != ::geteuid()) continue;
    if (const PathLock lock(path); lock.is_held()) visit(path);
  }
}

void copy_permissions(const fs::path& model, const fs::path& path) {
  struct stat status {};
  if (::stat(model.c_str(), &status) != 0) return;
  if (::chown(path.c_str(), status.st_uid, status.st_gid) != 0)
    std::ignore = ::chown(path.c_str(), static_cast<uid_t>(-1), status.st_gid);
  ::chmod(path.c_str(), status.st_mode & (S_ISDIR(status.st_mode) ? 07777U : 0777U));
}

}  // namespace gridwright
