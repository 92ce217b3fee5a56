#include "engine/platform/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <random>

#include "engine/base/json_size.hpp"
#include "engine/platform/temporaries.hpp"
#include "engine/platform/windows/system.hpp"

namespace gridwright {
namespace {

constexpr DWORD kChunkBytes = 65536;

Error file_error(const std::string& path, std::string_view verb, std::error_code error) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) error = std::make_error_code(std::errc::is_a_directory);
  return {path, "", fmt::format("cannot {}: {}", verb, error.message())};
}

std::error_code write_into(const fs::path& path, std::string_view bytes) {
  const windows::Handle file = windows::open_file(path, GENERIC_WRITE);
  if (!file) return windows::last_error();
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), kChunkBytes));
    if (::WriteFile(file.get(), bytes.data(), size, &written, nullptr) == 0) return windows::last_error();
  }
  if (::GetFileType(file.get()) == FILE_TYPE_DISK && ::FlushFileBuffers(file.get()) == 0) return windows::last_error();
  return {};
}

std::error_code write_beside_and_rename(const fs::path& target, std::string_view bytes) {
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  // Once for a run of writes to one folder, since it lists the folder.
  thread_local fs::path tidied;
  if (std::exchange(tidied, folder) != folder) for_each_leftover(folder, fs::file_type::regular, remove_file);
  const Temporary temporary(folder, fs::file_type::regular);
  if (temporary.error()) return temporary.error();
  copy_permissions(target, temporary.path());
  std::error_code error = write_into(temporary.path(), bytes);
  if (!error) fs::rename(temporary.path(), target, error);
  return error;
}

}  // namespace

Result<std::string> read_file(const std::string& path) {
  const windows::Handle file = windows::open_file(path, GENERIC_READ);
  if (!file) return file_error(path, "open", windows::last_error());
  if (DWORD mode = 0; ::GetConsoleMode(file.get(), &mode) != 0)
    return Error{path, "", "cannot open: Windows keeps this name for the console"};
  std::string bytes;
  std::array<char, kChunkBytes> buffer{};
  for (DWORD count = 1; count > 0; bytes.append(buffer.data(), count)) {
    if (bytes.size() > kLargestFile) return Error{path, "", fmt::format("larger than {} MB", kLargestFile >> 20U)};
    if (::ReadFile(file.get(), buffer.data(), kChunkBytes, &count, nullptr) == 0 &&
        ::GetLastError() != ERROR_BROKEN_PIPE)
      return file_error(path, "read", windows::last_error());
  }
  return bytes;
}

Result<Done> write_file(const std::string& path, std::string_view bytes) {
  const bool is_device = windows::system_path(path).starts_with(LR"(\\.\)");
  // "nul.json" is a device too, and "a:b.json" a hidden stream of the file "a". Either would lose what is saved.
  const fs::path name = fs::path(path).filename();
  if ((is_device && name.has_extension()) || name.string().find_first_of(R"(<>:"|?*)") != std::string::npos)
    return Error{path, "", "cannot write: Windows does not allow this name for a file"};
  if (!is_device && file_identity(path)) {
    if (const Result<Done> writable = check_writable(path); !writable) return writable.error();
  }
  const std::error_code error =
      is_device ? write_into(path, bytes) : write_beside_and_rename(behind_links(path), bytes);
  if (error) return file_error(path, "write", error);
  return Done{};
}

std::int64_t file_stamp(const std::string& path) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (::GetFileInformationByHandle(windows::open_file(path).get(), &facts) == 0) return 0;
  const std::string text = fmt::format("{} {} {} {}", facts.ftLastWriteTime.dwHighDateTime,
                                       facts.ftLastWriteTime.dwLowDateTime, facts.nFileSizeLow, facts.nFileIndexLow);
  return static_cast<std::int64_t>(std::hash<std::string>()(text) | 1U);
}

std::optional<FileIdentity> file_identity(const std::string& path) {
  return windows::identity_of(windows::open_file(path).get());
}

Result<Done> check_writable(const std::string& path) {
  if (std::error_code error; fs::is_directory(path, error)) return Done{};
  const DWORD attributes = ::GetFileAttributesW(windows::system_path(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return file_error(path, "write", windows::last_error());
  // One that is open elsewhere may be free by the time that it is replaced.
  if ((attributes & FILE_ATTRIBUTE_READONLY) != 0 ||
      (!windows::open_file(path, GENERIC_WRITE) && ::GetLastError() == ERROR_ACCESS_DENIED))
    return file_error(path, "write", std::make_error_code(std::errc::permission_denied));
  return Done{};
}

std::string make_unique_folder(const std::string& parent) {
  if (!make_folder(parent)) return "";
  for (std::error_code error; !error;) {
    std::string path = fmt::format("{}/{:08x}", parent, std::random_device()());
    if (fs::create_directory(path, error)) return path;
  }
  return "";
}

}  // namespace gridwright
