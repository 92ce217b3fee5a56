#pragma once

#include <string>

#include "engine/render/image.hpp"

namespace gridwright {

/// What lies outside the image is left out, here and in the next.
void fill(Image& image, Cell corner, Size size, Rgba colour);

/// A short line of ASCII, hanging from the middle of its top edge. Lines are 12 times `scale` pixels apart.
void print_centred(Image& image, std::string line, Cell top_middle, int scale, Rgba colour = {});

}  // namespace gridwright
