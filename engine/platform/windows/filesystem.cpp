#include "engine/platform/windows/filesystem.hpp"

#include "engine/platform/windows/system.hpp"

namespace gridwright::fs {
namespace {

/// Sets or clears the error by what a call to Windows returned.
bool succeeded(bool result, std::error_code& error) {
  error = result ? std::error_code() : windows::last_error();
  return result;
}

/// Windows also says "Permission denied" for replacing an open file, and for moving a folder that has one.
template <class Call>
bool succeeded_when_free(const Call& call, std::error_code& error) {
  windows::repeat_while_busy([&] {
    return !succeeded(call(), error) &&
           (error == std::errc::permission_denied || error == std::errc::device_or_resource_busy);
  });
  return !error;
}

}  // namespace

path current_path(std::error_code& error) { return absolute(".", error); }

path absolute(const path& file, std::error_code& error) {
  const std::wstring full = windows::system_path(file);
  error = full.empty() ? std::make_error_code(std::errc::invalid_argument) : std::error_code();
  return windows::utf8(full);
}

path canonical(const path& file, std::error_code& error) {
  const windows::Handle handle = windows::open_file(file);
  if (!succeeded(static_cast<bool>(handle), error)) return {};
  const std::wstring real = windows::text_from(
      [&](wchar_t* text, DWORD size) { return ::GetFinalPathNameByHandleW(handle.get(), text, size, 0); });
  // Devices and some virtual drives have no such name.
  return real.empty() ? absolute(file, error) : path(windows::utf8(real));
}

path weakly_canonical(const path& file, std::error_code& error) {
  path whole = absolute(file, error);
  if (error) return {};
  if (path real = canonical(whole, error); !error) return real;
  error.clear();
  return whole.has_relative_path() ? weakly_canonical(whole.parent_path(), error) / whole.filename() : whole;
}

path read_symlink(const path& link, std::error_code& error) { return canonical(link, error); }

file_status status(const path& file, std::error_code& error) {
  const windows::Handle handle = windows::open_file(file);
  if (!succeeded(static_cast<bool>(handle), error))
    return file_status(error == std::errc::permission_denied ? file_type::none : file_type::not_found);
  BY_HANDLE_FILE_INFORMATION facts{};
  if (::GetFileType(handle.get()) != FILE_TYPE_DISK || ::GetFileInformationByHandle(handle.get(), &facts) == 0)
    return file_status(file_type::character);
  return file_status((facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? file_type::directory
                                                                              : file_type::regular);
}

file_status symlink_status(const path& file, std::error_code& error) {
  const std::wstring name = windows::system_path(file);
  const DWORD attributes = ::GetFileAttributesW(name.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0)
    return status(file, error);
  // The files of OneDrive are reparse points too, but stand for no other name.
  WIN32_FIND_DATAW found{};
  HANDLE search = ::FindFirstFileW(name.c_str(), &found);
  if (search != INVALID_HANDLE_VALUE) ::FindClose(search);
  error.clear();
  return IsReparseTagNameSurrogate(found.dwReserved0) != 0 ? file_status(file_type::symlink) : status(file, error);
}

bool is_empty(const path& file, std::error_code& error) {
  const bool has_nothing =
      is_directory(file, error) ? directory_iterator(file, error) == directory_iterator() : file_size(file, error) == 0;
  return has_nothing && !error;
}

std::uintmax_t file_size(const path& file, std::error_code& error) {
  const windows::Handle handle = windows::open_file(file);
  LARGE_INTEGER size{};
  return static_cast<std::uintmax_t>(
      succeeded(handle && ::GetFileSizeEx(handle.get(), &size) != 0, error) ? size.QuadPart : -1);
}

bool equivalent(const path& one, const path& other, std::error_code& error) {
  error.clear();
  const std::optional<FileIdentity> identity = file_identity(one);
  return identity && identity == file_identity(other);
}

bool create_directory(const path& folder, std::error_code& error) {
  if (succeeded(::CreateDirectoryW(windows::system_path(folder).c_str(), nullptr) != 0, error)) return true;
  if (std::error_code ignored; is_directory(folder, ignored)) error.clear();
  return false;
}

bool create_directories(const path& folder, std::error_code& error) {
  if (is_directory(folder, error)) return false;
  if (folder.has_relative_path() && folder.has_parent_path()) create_directories(folder.parent_path(), error);
  return create_directory(folder, error);
}

void rename(const path& from, const path& to, std::error_code& error) {
  // Elsewhere a folder may take the place of an empty one.
  if (is_directory(from, error) && fs::is_directory(symlink_status(to, error)) && !equivalent(from, to, error))
    ::RemoveDirectoryW(windows::system_path(to).c_str());
  succeeded_when_free(
      [&] {
        return ::MoveFileExW(windows::system_path(from).c_str(), windows::system_path(to).c_str(),
                             MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
      },
      error);
}

bool remove(const path& file, std::error_code& error) {
  const std::wstring name = windows::system_path(file);
  const DWORD attributes = ::GetFileAttributesW(name.c_str());
  if (!succeeded(attributes != INVALID_FILE_ATTRIBUTES, error)) {
    if (error == std::errc::no_such_file_or_directory) error.clear();
    return false;
  }
  const auto remove_it = (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? ::RemoveDirectoryW : ::DeleteFileW;
  return succeeded_when_free([&] { return remove_it(name.c_str()) != 0; }, error);
}

void remove_all(const path& file, std::error_code& error) {
  if (fs::is_directory(symlink_status(file, error))) {
    for (directory_iterator entry(file, error); entry != directory_iterator(); entry.increment(error))
      remove_all(entry->path(), error);
  }
  remove(file, error);
}

void directory_iterator::enter(const path& folder, std::error_code& error) {
  WIN32_FIND_DATAW found{};
  HANDLE search = ::FindFirstFileW(windows::system_path(folder.empty() ? folder : folder / "*").c_str(), &found);
  if (!succeeded(search != INVALID_HANDLE_VALUE, error)) {
    // An empty drive has not even "." to find.
    if (std::error_code ignored; error == std::errc::no_such_file_or_directory && is_directory(folder, ignored))
      error.clear();
    return;
  }
  do {
    const std::string name = windows::utf8(found.cFileName);
    if (name != "." && name != "..") waiting_.emplace_back(folder / name);
  } while (::FindNextFileW(search, &found) != 0);
  ::FindClose(search);
}

void recursive_directory_iterator::increment(std::error_code& error) {
  const path left = (*this)->path();
  directory_iterator::increment(error);
  std::error_code unreadable;
  if (std::exchange(enters_, true) && fs::is_directory(symlink_status(left, unreadable))) enter(left, unreadable);
}

}  // namespace gridwright::fs
