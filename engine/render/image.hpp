#pragma once

#include <vector>

#include "engine/base/cell.hpp"
#include "engine/base/geometry.hpp"

namespace gridwright {

inline constexpr int kLargestImageSide = 8192;

/// Pixels row by row, with straight alpha.
struct Image {
  Size size;
  std::vector<Rgba> pixels;

  Image() = default;
  explicit Image(Size image_size, Rgba fill = {0, 0, 0, 0}) : size(image_size), pixels(size.area(), fill) {}

  Rgba& at(Cell pixel) { return pixels[size.number(pixel)]; }
  Rgba at(Cell pixel) const { return pixels[size.number(pixel)]; }
};

/// What lies outside the image is left out.
void fill(Image& image, Cell corner, Size size, Rgba colour);

/// The part must lie within the image.
Image cropped(const Image& image, Cell corner, Size size);
/// Averages when shrinking, and keeps hard edges when enlarging, as pixel art wants.
Image resized(const Image& image, Size size);

/// In degrees. Grey has 0.
double hue_of(Rgba colour);
Rgba from_hsv(double hue, double saturation, double value);
/// Gives every pixel the hue, and keeps its saturation, brightness and alpha.
Image recoloured(Image image, double hue);

}  // namespace gridwright
