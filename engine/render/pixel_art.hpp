#pragma once

#include "engine/render/image.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright {

inline constexpr std::size_t kMostPixelArtColours = 10;
inline constexpr std::size_t kLargestPixelArtSide = 64;

/// At least one pixel. Whatever picks no colour is clear.
Image image_of(const PixelArt& art);
/// Whether all of it is clear.
bool is_blank(const PixelArt& art);
/// `most`, or as much less as enlarges the map's written-out pictures a whole number of times.
int crisp_cell_pixels(const TextureMap& map, int most);

}  // namespace gridwright
