#pragma once

#include <string>

#include "engine/render/texture_map.hpp"

namespace gridwright {

/// A Tiled tileset (.tsx, .tsj or .json) as a map in the file's folder. It has one sheet, and a terrain entry for each
/// colour of the terrain sets, with the colour's name as its appearance. A missing image is no error.
Result<TextureMap> load_tileset(const std::string& path);

}  // namespace gridwright
