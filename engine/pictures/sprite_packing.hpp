#pragma once

#include <map>
#include <vector>

#include "engine/render/sprite_bank.hpp"

namespace gridwright {

struct PackedSprites {
  Image image;
  std::map<Sprite, Region> regions;
};

/// Puts each sprite once, at its own size, into one image. Its edge is repeated for 2 pixels, so that filtering never
/// shows a neighbour. It is an error if they do not fit in the largest image.
Result<PackedSprites> pack_sprites(std::vector<Sprite> sprites);

}  // namespace gridwright
