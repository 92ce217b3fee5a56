#pragma once

#include <string>

#include "engine/pictures/art_in_use.hpp"
#include "engine/render/map_layers.hpp"
#include "engine/render/sprite_bank.hpp"

namespace gridwright {

/// One image, and a texture map of regions in it.
struct Atlas {
  Image image;
  TextureMap map;
};

/// What is used of a map, with each sprite's own pixels, so that it draws the same. A sheet keeps its name and its
/// tiles' numbers. An appearance that the map lacks gets its placeholder. A folder of images gives an entry for each
/// that a seed picks. It is an error if an image cannot be read, unless it `allows_missing`: that is then a
/// placeholder, and the bank says why.
Result<Atlas> make_atlas(const TextureMap& map, const ArtInUse& used, const std::string& image_name, SpriteBank& bank,
                         bool allows_missing = false);

}  // namespace gridwright
