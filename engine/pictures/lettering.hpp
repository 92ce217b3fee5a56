#pragma once

#include <string>

#include "engine/render/image.hpp"

namespace gridwright {

/// A short line of ASCII, hanging from the middle of its top edge. Lines are 12 times `scale` pixels apart.
/// What lies outside the image is left out.
void print_centred(Image& image, std::string line, Cell top_middle, int scale, Rgba colour = {});

}  // namespace gridwright
