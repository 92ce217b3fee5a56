#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gridwright {

std::optional<std::string> environment_variable(const char* name);

/// Where the running program's file is.
std::string program_folder();
std::optional<std::string> home_folder();
/// Where programs keep this user's settings, and their other data between runs, each in a folder of its own.
std::string user_settings_folder();
std::string user_state_folder();
/// Each ends in a separator.
std::vector<std::string> font_folders();
/// The roots, such as "C:/", of a system that has several.
std::vector<std::string> drives();

}  // namespace gridwright
