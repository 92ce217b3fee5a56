#pragma once

#include <string>
#include <vector>

#include "engine/level/project.hpp"
#include "engine/platform/file_changes.hpp"
#include "engine/render/texture_map.hpp"

/// Making a texture map one that moves with its project.
namespace gridwright {

struct AdoptedTextures {
  TextureMap map;                    ///< With paths from the folder of the project's `textures`.
  std::vector<FileChange> images{};  ///< The copies to make.
  std::size_t left_to_base = 0;      ///< The entries that `base` now stands for.
  std::vector<Error> warnings{};     ///< Images that cannot be read.
};

/// Writes nothing. What the map has just as one in `bundled_textures` does, from whatever installation, it leaves to
/// `base`. Other images from outside the project are to be copied into `image_folder`, a new one in the project.
AdoptedTextures adopt_textures(TextureMap map, const Project& project, const std::string& image_folder,
                               const std::string& bundled_textures);

}  // namespace gridwright
