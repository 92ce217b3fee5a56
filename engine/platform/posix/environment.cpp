#include "engine/platform/environment.hpp"

#include <cstdlib>
#include <filesystem>

namespace gridwright {
namespace {

std::string xdg_folder(const char* variable, const char* under_home) {
  const std::string chosen = environment_variable(variable).value_or("");
  return chosen.empty() ? home_folder().value_or(".") + under_home : chosen;
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

std::string program_folder() {
  std::error_code error;
  return std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
}

std::optional<std::string> home_folder() { return environment_variable("HOME"); }
std::string user_settings_folder() { return xdg_folder("XDG_CONFIG_HOME", "/.config"); }
std::string user_state_folder() { return xdg_folder("XDG_STATE_HOME", "/.local/state"); }
std::vector<std::string> font_folders() { return {"/usr/share/fonts/", "/usr/local/share/fonts/"}; }
std::vector<std::string> drives() { return {}; }

}  // namespace gridwright
