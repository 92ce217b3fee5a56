#include "engine/platform/environment.hpp"

#include <cstdlib>

#include "engine/platform/windows/system.hpp"

namespace gridwright {
namespace {

std::optional<std::string> folder_in(const char* variable) {
  const std::optional<std::string> folder = environment_variable(variable);
  return folder ? std::optional(fs::path(*folder).string()) : std::nullopt;
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
  const wchar_t* value = ::_wgetenv(windows::utf16(name).c_str());
  return value != nullptr ? std::optional(windows::utf8(value)) : std::nullopt;
}

std::string program_folder() {
  const std::wstring file =
      windows::text_from([](wchar_t* text, DWORD size) { return ::GetModuleFileNameW(nullptr, text, size); });
  return fs::path(windows::utf8(file)).parent_path();
}

std::optional<std::string> home_folder() { return folder_in("USERPROFILE"); }
std::string user_settings_folder() { return folder_in("APPDATA").value_or("."); }
std::string user_state_folder() { return folder_in("LOCALAPPDATA").value_or("."); }
std::vector<std::string> font_folders() { return {program_folder() + "/share/fonts/"}; }

std::vector<std::string> drives() {
  std::vector<std::string> roots;
  const DWORD present = ::GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if ((present >> (letter - 'A') & 1U) != 0) roots.push_back({letter, ':', '/'});
  }
  return roots;
}

}  // namespace gridwright
