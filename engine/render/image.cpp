#include "engine/render/image.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gridwright {
namespace {

constexpr int kChannels = 4;

std::uint8_t to_byte(double fraction) { return static_cast<std::uint8_t>(std::lround(fraction * 255)); }

/// The pixels of a `from` long line that pixel `index` of a `to` long one covers, at least one.
std::pair<int, int> covered(int index, int from, int to) {
  const int first = index * from / to;
  return {first, std::max(first + 1, (index + 1) * from / to)};
}

}  // namespace

void fill(Image& image, Cell corner, Size size, Rgba colour) {
  for (int y = corner.y; y < corner.y + size.height; ++y) {
    for (int x = corner.x; x < corner.x + size.width; ++x) {
      if (image.size.contains({x, y})) image.at({x, y}) = colour;
    }
  }
}

Image cropped(const Image& image, Cell corner, Size size) {
  Image part(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) part.at({x, y}) = image.at(corner + Offset{x, y});
  }
  return part;
}

Image resized(const Image& image, Size size) {
  Image result(size);
  for (int y = 0; y < size.height; ++y) {
    const auto [top, bottom] = covered(y, image.size.height, size.height);
    for (int x = 0; x < size.width; ++x) {
      const auto [left, right] = covered(x, image.size.width, size.width);
      // Weighted by alpha, so that invisible pixels lend no colour.
      std::array<std::uint64_t, kChannels> sum{};
      for (int row = top; row < bottom; ++row) {
        for (int column = left; column < right; ++column) {
          const Rgba pixel = image.at({column, row});
          const std::uint64_t weight = pixel.alpha;
          sum = {sum[0] + pixel.red * weight, sum[1] + pixel.green * weight, sum[2] + pixel.blue * weight,
                 sum[3] + weight};
        }
      }
      if (sum[3] == 0) continue;
      const auto mean = [](std::uint64_t total, std::uint64_t count) {
        return static_cast<std::uint8_t>((total + count / 2) / count);
      };
      const int area = (bottom - top) * (right - left);
      result.at({x, y}) = {mean(sum[0], sum[3]), mean(sum[1], sum[3]), mean(sum[2], sum[3]),
                           mean(sum[3], static_cast<std::uint64_t>(area))};
    }
  }
  return result;
}

double hue_of(Rgba colour) {
  const int high = std::max({colour.red, colour.green, colour.blue});
  const double spread = high - std::min({colour.red, colour.green, colour.blue});
  if (spread == 0) return 0;
  if (high == colour.red) return std::fmod(360 + 60 * (colour.green - colour.blue) / spread, 360);
  return high == colour.green ? 120 + 60 * (colour.blue - colour.red) / spread
                              : 240 + 60 * (colour.red - colour.green) / spread;
}

Rgba from_hsv(double hue, double saturation, double value) {
  const auto channel = [&](double start) {
    const double sector = std::fmod(start + hue / 60, 6);
    return to_byte(value * (1 - saturation * std::clamp(std::min(sector, 4 - sector), 0.0, 1.0)));
  };
  return {channel(5), channel(3), channel(1), 255};
}

Image recoloured(Image image, double hue) {
  for (Rgba& pixel : image.pixels) {
    const double high = std::max({pixel.red, pixel.green, pixel.blue});
    if (high == 0) continue;
    const std::uint8_t alpha = pixel.alpha;
    pixel = from_hsv(hue, 1 - std::min({pixel.red, pixel.green, pixel.blue}) / high, high / 255);
    pixel.alpha = alpha;
  }
  return image;
}

}  // namespace gridwright
