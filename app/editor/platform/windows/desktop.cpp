#include "app/editor/platform/desktop.hpp"

#include <SDL.h>

#include <algorithm>
#include <array>

#include "engine/base/text.hpp"
#include "engine/platform/environment.hpp"
#include "engine/platform/windows/system.hpp"

// After windows.h, which it needs.
#include <shellapi.h>

namespace gridwright::editor {
namespace {

/// The files of the fonts that Windows draws its own interface with, for one script after another.
constexpr std::array<std::string_view, 12> kInterfaceFonts{"segoeui", "msyh",     "yugothm",  "malgun",
                                                           "msjh",    "nirmala",  "leelawui", "ebrima",
                                                           "gadugi",  "seguiemj", "seguisym", "arial"};

/// The machine's fonts, or the user's own. The registry names each by its path, or by its name in the Fonts folder.
void add_registered_fonts(HKEY owner, std::vector<InstalledFont>& fonts) {
  HKEY key = nullptr;
  if (::RegOpenKeyExW(owner, LR"(Software\Microsoft\Windows NT\CurrentVersion\Fonts)", 0, KEY_READ, &key) != 0) return;
  const fs::path folder = fs::path(environment_variable("SystemRoot").value_or("")) / "Fonts";
  DWORD count = 0;
  ::RegQueryInfoKeyW(key, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, &count, nullptr, nullptr, nullptr,
                     nullptr);
  for (DWORD i = 0; i < count; ++i) {
    constexpr DWORD kLongest = 1024;
    std::array<wchar_t, kLongest> name{};
    std::array<wchar_t, kLongest + 1> file{};
    DWORD name_length = kLongest;
    DWORD file_bytes = kLongest * sizeof(wchar_t);
    if (::RegEnumValueW(key, i, name.data(), &name_length, nullptr, nullptr, reinterpret_cast<BYTE*>(file.data()),
                        &file_bytes) == 0)
      fonts.push_back({folder / windows::utf8(file.data())});
  }
  ::RegCloseKey(key);
}

}  // namespace

std::vector<InstalledFont> installed_fonts() {
  std::vector<InstalledFont> fonts;
  for (HKEY owner : {HKEY_LOCAL_MACHINE, HKEY_CURRENT_USER}) add_registered_fonts(owner, fonts);
  std::ranges::stable_sort(fonts, {}, [](const InstalledFont& font) {
    return std::ranges::find(kInterfaceFonts, lower_case(fs::path(font.file).stem().string()));
  });
  return fonts;
}

double display_scale(int display) {
  // This is the user's choice in the display's settings, not a measurement.
  float dots_per_inch = USER_DEFAULT_SCREEN_DPI;
  SDL_GetDisplayDPI(display, nullptr, nullptr, &dots_per_inch);
  return std::clamp(static_cast<double>(dots_per_inch) / USER_DEFAULT_SCREEN_DPI, 1.0, 4.0);
}

void fit_to_display(SDL_Window* window) {
  SDL_Rect room{};
  int top = 0;
  int left = 0;
  int bottom = 0;
  int right = 0;
  if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &room) != 0 ||
      SDL_GetWindowBordersSize(window, &top, &left, &bottom, &right) != 0)
    return;
  room = {room.x + left, room.y + top, room.w - left - right, room.h - top - bottom};
  int width = 0;
  int height = 0;
  SDL_GetWindowSize(window, &width, &height);
  width = std::min(width, room.w);
  height = std::min(height, room.h);
  SDL_SetWindowSize(window, width, height);
  SDL_SetWindowPosition(window, room.x + (room.w - width) / 2, room.y + (room.h - height) / 2);
}

Result<Done> open_in_browser(const std::string& page) {
  // By its path, as the shell does not read a URL's escapes as UTF-8.
  const std::wstring file = windows::system_path(page);
  SHELLEXECUTEINFOW request{};
  request.cbSize = sizeof request;
  request.fMask = SEE_MASK_FLAG_NO_UI;
  request.lpFile = file.c_str();
  request.nShow = SW_SHOWNORMAL;
  if (::ShellExecuteExW(&request) == 0) return Error{"", "", windows::last_error().message()};
  return Done{};
}

void show_start_failure(const std::string& message) {
  // Started by a click, it has no standard error.
  if (::GetFileType(::GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_UNKNOWN)
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Gridwright", message.c_str(), nullptr);
}

}  // namespace gridwright::editor
