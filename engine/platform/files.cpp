#include "engine/platform/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <utility>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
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

Result<Value> read_json_file(const std::string& path) {
  const Result<std::string> bytes = read_file(path);
  if (!bytes) return bytes.error();
  const Result<std::string> text = utf8_text(*bytes);
  Result<Value> document = text ? parse_json(*text) : text.error();
  if (!document) return document.error().in_file(path);
  return document;
}

Result<Done> check_format(const Value& document, std::string_view format, int newest_version) {
  if (document["format"].text() != format) {
    return Error{"", "/format", fmt::format(R"(not a {0} file: it needs "format": "{0}")", format)};
  }
  const std::int64_t version = document["version"].integer().value_or(0);
  if (version > newest_version) {
    return Error{
        "", "/version",
        fmt::format("version {} is from a newer Gridwright; this one reads up to version {}", version, newest_version)};
  }
  if (version < 1 && !document["version"].is_null()) {
    return Error{"", "/version", "must be a whole number from 1 up, not " + excerpt(document["version"])};
  }
  if (version < 1) return Error{"", "/version", fmt::format("it needs \"version\": {}", newest_version)};
  return Done{};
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

std::string file_named(const std::string& folder, std::string_view name) {
  const fs::path exact = fs::path(folder) / name;
  std::error_code error;
  if (fs::exists(exact, error)) return exact;
  std::string found;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (lower_case(entry->path().filename().string()) == lower_case(name))
      found = std::max(found, entry->path().string());
  }
  return found.empty() ? exact.string() : found;
}

Result<Done> make_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) return system_error(path, "make the folder", error.value());
  return Done{};
}

std::int64_t file_stamp(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return 0;
  const std::string facts =
      fmt::format("{} {} {} {}", status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size, status.st_ino);
  return static_cast<std::int64_t>(std::hash<std::string>()(facts) | 1U);
}

std::string numbered_stem(std::size_t index, std::size_t count, std::string_view name) {
  const std::size_t digits = std::max<std::size_t>(2, std::to_string(count).size());
  return fmt::format("{:0{}}-{}", index + 1, digits, safe_file_stem(name));
}

std::string safe_file_stem(std::string_view name) {
  constexpr std::size_t kLongest = 60;
  std::string stem;
  const std::string lower = lower_case(printable(name));
  for (const std::string_view character : characters(lower)) {
    if (stem.size() >= kLongest) break;
    const char lead = character.front();
    if (character.size() > 1 || lead == '_' || (lead >= 'a' && lead <= 'z') || (lead >= '0' && lead <= '9')) {
      stem += character;
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "level" : stem;
}

}  // namespace gridwright
