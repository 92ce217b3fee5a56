#include "engine/platform/streams.hpp"

#include <io.h>

#include <array>
#include <chrono>
#include <future>
#include <thread>

#include "engine/platform/windows/system.hpp"

namespace gridwright {
namespace {

HANDLE handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(::_get_osfhandle(::_fileno(stream))); }

std::optional<std::string> wait_for_input() {
  constexpr DWORD kMost = 4096;
  DWORD count = 0;
  if (!is_terminal(stdin)) {
    std::array<char, kMost> bytes{};
    if (::ReadFile(handle_of(stdin), bytes.data(), kMost, &count, nullptr) == 0 || count == 0) return std::nullopt;
    return std::string(bytes.data(), count);
  }
  constexpr wchar_t kCtrlZ = 26;
  std::array<wchar_t, kMost> typed{};
  if (::ReadConsoleW(handle_of(stdin), typed.data(), kMost, &count, nullptr) == 0 || typed[0] == kCtrlZ)
    return std::nullopt;
  std::string text = windows::utf8({typed.data(), count});
  std::erase(text, '\r');
  return text;
}

}  // namespace

bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return ::GetConsoleMode(handle_of(stream), &mode) != 0;
}

std::FILE* own_stream_at(const std::string& path) {
  const std::optional<FileIdentity> file = file_identity(path);
  for (std::FILE* stream : {stdout, stderr}) {
    if (file && file == windows::identity_of(handle_of(stream))) return stream;
  }
  return nullptr;
}

// A shell leaves the stream at the end of its file after both > and >>, and keeps the file from being replaced.
bool is_appending(std::FILE* /*stream*/) { return true; }

std::optional<std::string> read_standard_input(int wait_ms) {
  // Nothing waits with a time limit on a pipe, a file and a console alike, so a thread does the reading.
  static std::future<std::optional<std::string>> next;
  if (!next.valid()) {
    std::packaged_task read(wait_for_input);
    next = read.get_future();
    std::thread(std::move(read)).detach();
  }
  if (next.wait_for(std::chrono::milliseconds(wait_ms)) != std::future_status::ready) return "";
  return next.get();
}

}  // namespace gridwright
