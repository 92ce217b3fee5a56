#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/render/texture_map.hpp"

/// The files that a texture map names.
namespace gridwright {

/// With each path of an image or a folder replaced by what `change` makes of it.
TextureMap with_paths(TextureMap map, const std::function<std::string(const std::string&)>& change);

/// As `TextureMap::files`, with what is in a folder in place of the folder.
std::vector<std::string> image_files_of(const TextureMap& map);

}  // namespace gridwright
