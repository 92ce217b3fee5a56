#pragma once

#include <string>

namespace gridwright {

/// The folder that holds `assets` and `levels`: GRIDWRIGHT_DATA if set, else found from where the program is.
std::string data_folder();

/// The folder of a bundled texture map with this name, or else the argument itself, as a path.
std::string texture_map_path(const std::string& name_or_path);

/// The folder of the bundled texture maps, and that of the projects that a new one starts from.
std::string textures_folder();
std::string templates_folder();
/// Where the web player's files are, if they were built.
std::string web_folder();

inline constexpr const char* kDefaultTextureMap = "workshop";

const char* version();

}  // namespace gridwright
