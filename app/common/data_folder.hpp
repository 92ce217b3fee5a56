#pragma once

#include <string>

namespace gridwright {

/// The folder that holds `assets` and `levels`: GRIDWRIGHT_DATA if set, else found from where the program is.
std::string data_folder();

/// The folder of a bundled texture map with this name, or else the argument itself, as a path.
std::string texture_map_path(const std::string& name_or_path);

inline constexpr const char* kDefaultTextureMap = "workshop";

const char* version();

}  // namespace gridwright
