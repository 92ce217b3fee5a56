#include "engine/platform/windows/system.hpp"

namespace gridwright::windows {

std::wstring utf16(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(static_cast<std::size_t>(::MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

std::string utf8(std::wstring_view text) {
  std::string narrow(3 * text.size(), '\0');
  const int size = static_cast<int>(text.size());
  narrow.resize(static_cast<std::size_t>(
      ::WideCharToMultiByte(CP_UTF8, 0, text.data(), size, narrow.data(), 3 * size, nullptr, nullptr)));
  return narrow;
}

std::wstring system_path(const fs::path& path) {
  constexpr std::size_t kLongestPlain = 240;
  const std::wstring given = utf16(path.string());
  std::wstring full =
      text_from([&](wchar_t* text, DWORD size) { return ::GetFullPathNameW(given.c_str(), size, text, nullptr); });
  if (full.size() <= kLongestPlain || full.starts_with(LR"(\\?\)")) return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

std::error_code last_error() {
  const std::error_code error(static_cast<int>(::GetLastError()), std::system_category());
  // This one says that another program has the file open, which the usual words would hide.
  if (error.value() == ERROR_SHARING_VIOLATION) return error;
  const std::error_condition usual = error.default_error_condition();
  return {usual.value(), usual.category()};
}

Handle open_file(const fs::path& path, DWORD access, DWORD disposition) {
  const std::wstring name = system_path(path);
  HANDLE file = nullptr;
  repeat_while_busy([&] {
    file = ::CreateFileW(name.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                         disposition, access == 0 ? FILE_FLAG_BACKUP_SEMANTICS : 0, nullptr);
    return access != 0 && file == INVALID_HANDLE_VALUE && ::GetLastError() == ERROR_SHARING_VIOLATION;
  });
  return Handle(file);
}

std::optional<FileIdentity> identity_of(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (::GetFileType(file) != FILE_TYPE_DISK || ::GetFileInformationByHandle(file, &facts) == 0) return std::nullopt;
  std::uint64_t number = std::uint64_t{facts.nFileIndexHigh} << 32U | facts.nFileIndexLow;
  // Some network and cloud drives number no files, which would make all of theirs one and the same.
  if (number == 0 || number == UINT64_MAX) {
    std::wstring name = text_from([&](wchar_t* text, DWORD size) {
      return ::GetFinalPathNameByHandleW(file, text, size, VOLUME_NAME_NT | FILE_NAME_OPENED);
    });
    ::CharUpperBuffW(name.data(), static_cast<DWORD>(name.size()));
    number = std::hash<std::wstring>()(name);
  }
  return FileIdentity(facts.dwVolumeSerialNumber, number);
}

}  // namespace gridwright::windows
