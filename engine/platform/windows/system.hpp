#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

/// What the calls to Windows share.
namespace gridwright::windows {

/// Both put U+FFFD for what is not Unicode.
std::wstring utf16(std::string_view text);
std::string utf8(std::wstring_view text);

/// Absolute, and in the form that may be longer than 260 characters.
std::wstring system_path(const fs::path& path);

/// In the words that other systems use, where there are some.
std::error_code last_error();

/// The text from a call that takes a buffer and its size, and returns the length. Empty if it fails.
template <class Call>
std::wstring text_from(const Call& call) {
  constexpr DWORD kLongest = 32768;
  std::wstring text(kLongest, L'\0');
  const DWORD length = call(text.data(), kLongest);
  return text.substr(0, length < kLongest ? length : 0);
}

/// Repeats an attempt that returns whether its file was busy, for about a second. Virus scanners, indexers and programs
/// that keep folders in sync open each file that changes.
template <class Attempt>
void repeat_while_busy(const Attempt& attempt) {
  constexpr DWORD kLongestWaitMs = 512;
  for (DWORD wait_ms = 1; attempt() && wait_ms <= kLongestWaitMs; wait_ms *= 2) ::Sleep(wait_ms);
}

/// Closed with this object.
class Handle {
 public:
  Handle() = default;
  explicit Handle(HANDLE handle) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
  Handle(Handle&& other) noexcept : handle_(other.release()) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Handle() {
    if (handle_ != nullptr) ::CloseHandle(handle_);
  }

  explicit operator bool() const { return handle_ != nullptr; }
  HANDLE get() const { return handle_; }
  HANDLE release() { return std::exchange(handle_, nullptr); }

 private:
  HANDLE handle_ = nullptr;
};

/// A file or a folder, which others may meanwhile read, write and remove. With no access it can still be asked about.
/// Waits a moment for one that another program keeps to itself.
Handle open_file(const fs::path& path, DWORD access = 0, DWORD disposition = OPEN_EXISTING);

std::optional<FileIdentity> identity_of(HANDLE file);

}  // namespace gridwright::windows
