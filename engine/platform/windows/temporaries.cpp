#include "engine/platform/temporaries.hpp"

#include <fmt/core.h>

#include <random>

#include "engine/base/text.hpp"
#include "engine/platform/windows/system.hpp"

namespace gridwright {

// The lock is an event named after the path. An open file would serve too, but would keep its folder from being
// renamed.
PathLock::PathLock(const fs::path& path) {
  std::error_code error;
  const std::string real = lower_case(fs::canonical(path, error).string());
  is_lost_ = error == std::errc::no_such_file_or_directory;
  if (error) return;
  const std::string name = fmt::format("Global\\gridwright-{:x}", std::hash<std::string>()(real));
  ::SetLastError(ERROR_SUCCESS);
  windows::Handle event(::CreateEventA(nullptr, TRUE, FALSE, name.c_str()));
  const DWORD outcome = ::GetLastError();
  is_lost_ = outcome == ERROR_ALREADY_EXISTS || outcome == ERROR_ACCESS_DENIED || !fs::exists(path, error);
  if (event && !is_lost_) handle_ = reinterpret_cast<std::intptr_t>(event.release());
}

PathLock::~PathLock() {
  if (is_held()) ::CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

Temporary::Temporary(const fs::path& folder, fs::file_type type) {
  while (path_.empty() && !error_) {
    fs::path path = folder / fmt::format("{}{:08x}{}", kTemporaryPrefix, std::random_device()(), kTemporarySuffix);
    const bool is_made = type == fs::file_type::directory
                             ? ::CreateDirectoryW(windows::system_path(path).c_str(), nullptr) != 0
                             : static_cast<bool>(windows::open_file(path, GENERIC_WRITE, CREATE_NEW));
    if (is_made) {
      lock_ = PathLock(path);
      if (!lock_.is_lost()) path_ = std::move(path);
    } else if (const std::error_code error = windows::last_error(); error != std::errc::file_exists) {
      error_ = error;
    }
  }
}

void for_each_leftover(const fs::path& folder, fs::file_type type, const std::function<void(const fs::path&)>& visit) {
  for (const fs::path& path : folder_entries(folder)) {
    if (std::error_code error; !is_temporary(path) || fs::symlink_status(path, error).type() != type) continue;
    if (const PathLock lock(path); lock.is_held()) visit(path);
  }
}

void copy_permissions(const fs::path& model, const fs::path& path) {
  const std::wstring name = windows::system_path(model);
  DWORD size = 0;
  ::GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> permissions(size);
  if (size > 0 && ::GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, permissions.data(), size, &size) != 0)
    ::SetFileSecurityW(windows::system_path(path).c_str(), DACL_SECURITY_INFORMATION, permissions.data());
}

}  // namespace gridwright
