#include "engine/platform/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "engine/base/json_size.hpp"
#include "engine/platform/temporaries.hpp"

namespace gridwright {
namespace {

namespace fs = std::filesystem;

Error system_error(const std::string& path, std::string_view verb, int code) {
  return {path, "", fmt::format("cannot {}: {}", verb, std::generic_category().message(code))};
}

/// A write past `ulimit -f` raises a signal that would end the program. With that held back, the write just fails.
class SizeSignalBlock {
 public:
  SizeSignalBlock() {
    ::sigemptyset(&signal_);
    ::sigaddset(&signal_, SIGXFSZ);
    ::pthread_sigmask(SIG_BLOCK, &signal_, &earlier_);
  }
  SizeSignalBlock(const SizeSignalBlock&) = delete;
  SizeSignalBlock& operator=(const SizeSignalBlock&) = delete;
  ~SizeSignalBlock() {
    const timespec no_time{};
    ::sigtimedwait(&signal_, nullptr, &no_time);
    ::pthread_sigmask(SIG_SETMASK, &earlier_, nullptr);
  }

 private:
  sigset_t signal_{};
  sigset_t earlier_{};
};

/// Closes the descriptor, and returns 0 or the first error.
int write_and_close(int descriptor, std::string_view bytes, bool flush) {
  const SizeSignalBlock block;
  int failure = 0;
  while (failure == 0 && !bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      failure = errno;
    }
  }
  if (failure == 0 && flush && ::fsync(descriptor) != 0) failure = errno;
  if (::close(descriptor) != 0 && failure == 0) failure = errno;
  return failure;
}

/// Once for a run of writes to one folder, since it lists the folder.
void remove_leftovers(const fs::path& folder) {
  thread_local std::size_t last_folder = 0;
  if (const std::size_t hash = fs::hash_value(folder); std::exchange(last_folder, hash) == hash) return;
  for_each_leftover(folder, fs::file_type::regular, [](const fs::path& path) { ::unlink(path.c_str()); });
}

int replace_file(const fs::path& target, std::string_view bytes) {
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  remove_leftovers(folder);
  const Temporary temporary(folder, fs::file_type::regular);
  if (temporary.error()) return temporary.error().value();
  const int descriptor = ::open(temporary.path().c_str(), O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
  if (descriptor < 0) return errno;
  copy_permissions(target, temporary.path());
  if (const int failure = write_and_close(descriptor, bytes, true); failure != 0) return failure;
  return ::rename(temporary.path().c_str(), target.c_str()) == 0 ? 0 : errno;
}

}  // namespace

Result<std::string> read_file(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return system_error(path, "open", errno);
  std::string bytes;
  std::array<char, 65536> buffer{};
  int failure = 0;
  while (failure == 0 && bytes.size() <= kLargestFile) {
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count == 0) break;
    if (count > 0) bytes.append(buffer.data(), static_cast<std::size_t>(count));
    if (count < 0 && errno != EINTR) failure = errno;
  }
  ::close(descriptor);
  if (failure != 0) return system_error(path, "read", failure);
  if (bytes.size() > kLargestFile) return Error{path, "", fmt::format("larger than {} MB", kLargestFile >> 20U)};
  return bytes;
}

Result<Done> write_file(const std::string& path, std::string_view bytes) {
  struct stat old {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  int failure = 0;
  if (exists && !S_ISREG(old.st_mode)) {
    // A device or a pipe must be written to, not replaced.
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    failure = descriptor < 0 ? errno : write_and_close(descriptor, bytes, false);
  } else if (exists ? ::access(path.c_str(), W_OK) != 0 : errno != ENOENT) {
    failure = errno;
  } else {
    failure = replace_file(behind_links(path), bytes);
  }
  if (failure != 0) return system_error(path, "write", failure);
  return Done{};
}

std::int64_t file_stamp(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return 0;
  const std::string facts =
      fmt::format("{} {} {} {}", status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size, status.st_ino);
  return static_cast<std::int64_t>(std::hash<std::string>()(facts) | 1U);
}

std::optional<FileIdentity> file_identity(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileIdentity(status.st_dev, status.st_ino);
}

Result<Done> check_writable(const std::string& path) {
  if (::access(path.c_str(), W_OK) != 0) return system_error(path, "write", errno);
  return Done{};
}

std::string make_unique_folder(const std::string& parent) {
  std::string path = parent + "/XXXXXX";
  return make_folder(parent) && ::mkdtemp(path.data()) != nullptr ? path : "";
}

}  // namespace gridwright
