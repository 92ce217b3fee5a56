#include "engine/pictures/raster.hpp"

#include <algorithm>
#include <cmath>

#include "engine/render/marks.hpp"

namespace gridwright {
namespace {

/// Polygons are sampled this many times across and down each pixel.
constexpr int kSamples = 3;

constexpr std::size_t kMostScaledPixels = std::size_t{1} << 25U;

Rgba tinted(Rgba pixel, Rgba tint) {
  const auto times = [](int a, int b) { return static_cast<std::uint8_t>(a * b / 255); };
  return {times(pixel.red, tint.red), times(pixel.green, tint.green), times(pixel.blue, tint.blue),
          times(pixel.alpha, tint.alpha)};
}

/// Tints and blends with the roundings of Tiled's renderer, so that see-through layers come out the same to the bit.
void blend_tile(Rgba& below, Rgba above, Rgba tint) {
  const auto times = [](int a, int b) { return (a * b + 127) / 255; };
  const double opacity = tint.alpha / 255.0;
  const double kept = below.alpha / 255.0 * (1 - above.alpha / 255.0 * opacity);
  const double alpha = above.alpha / 255.0 * opacity + kept;
  const auto mix = [&](int top, int shade, int bottom) {
    const double sum = times(times(top, above.alpha), shade) * opacity + bottom * kept;
    return static_cast<std::uint8_t>(std::min(std::lround(sum / alpha), 255L));
  };
  below = {mix(above.red, tint.red, below.red), mix(above.green, tint.green, below.green),
           mix(above.blue, tint.blue, below.blue), static_cast<std::uint8_t>(std::lround(alpha * 255))};
}

/// Calls `visit` for each pixel of `clip` within `margin` of the box round the points.
template <class Visit>
void each_pixel_near(Region clip, std::span<const Vec2> points, double margin, Visit visit) {
  if (points.empty()) return;
  const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
  const auto across = [&](double x) {
    return static_cast<int>(std::clamp<double>(x, clip.corner.x, clip.corner.x + clip.size.width));
  };
  const auto down = [&](double y) {
    return static_cast<int>(std::clamp<double>(y, clip.corner.y, clip.corner.y + clip.size.height));
  };
  const int x_end = across(std::ceil(right.x + margin));
  const int y_end = down(std::ceil(bottom.y + margin));
  for (int y = down(top.y - margin); y < y_end; ++y) {
    for (int x = across(left.x - margin); x < x_end; ++x) visit(Cell{x, y});
  }
}

bool is_inside(const std::vector<Vec2>& polygon, Vec2 point) {
  bool inside = false;
  Vec2 a = polygon.back();
  for (const Vec2 b : polygon) {
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y))
      inside = !inside;
    a = b;
  }
  return inside;
}

bool is_near(const std::vector<Vec2>& line, Vec2 point, double radius) {
  const auto dot = [](Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; };
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec2 along = line[i] - line[i - 1];
    const double fraction = std::clamp(dot(point - line[i - 1], along) / std::max(dot(along, along), 1e-12), 0.0, 1.0);
    const Vec2 gap = point - (line[i - 1] + along * fraction);
    if (dot(gap, gap) <= radius * radius) return true;
  }
  return false;
}

}  // namespace

void blend(Rgba& below, Rgba above) {
  if (above.alpha == 0) return;
  const int kept = below.alpha * (255 - above.alpha) / 255;
  const int alpha = above.alpha + kept;
  const auto mix = [&](int top, int bottom) {
    return static_cast<std::uint8_t>((top * above.alpha + bottom * kept) / alpha);
  };
  below = {mix(above.red, below.red), mix(above.green, below.green), mix(above.blue, below.blue),
           static_cast<std::uint8_t>(alpha)};
}

void Raster::draw(Image& image, Cell cell, const DrawItem& item, std::optional<Region> clip) {
  if (item.sprite) {
    draw_sprite(image, as_vector(cell - Cell{}), item, clip.value_or(Region{{}, image.size}));
  } else {
    draw_outline(image, as_vector(cell - Cell{}), item, clip.value_or(Region{{}, image.size}));
  }
}

const Image& Raster::scaled(const Sprite& sprite, Size size) {
  if (size == sprite->size) return *sprite;
  if (scaled_pixels_ > kMostScaledPixels) {
    scaled_.clear();
    scaled_pixels_ = 0;
  }
  const auto [entry, is_new] = scaled_.try_emplace({sprite, size.width, size.height});
  if (is_new) {
    entry->second = resized(*sprite, size);
    scaled_pixels_ += size.area();
  }
  return entry->second;
}

Vec2 Raster::pixel_of(Vec2 point) const { return point * cell_pixels_ + as_vector(origin_ - Cell{}); }

void Raster::draw_sprite(Image& image, Vec2 corner, const DrawItem& item, Region clip) {
  const double scale = cell_pixels_;
  const Affine place{pixel_of(corner + item.place.origin), item.place.right * scale, item.place.down * scale};
  const std::optional<Affine> inverse = place.inverse();
  if (!inverse || item.colour.alpha == 0) return;
  // A see-through piece is most often a tile of an imported layer.
  const bool is_tile = item.piece == DrawItem::kNoPiece || item.colour.alpha < 255;
  // Shrinking averages. Enlarging takes the nearest pixel, so pixel art stays crisp.
  const auto shown = [](Vec2 side, int own) {
    return static_cast<int>(std::lround(std::clamp<double>(std::hypot(side.x, side.y), 1, own)));
  };
  const Size size{shown(place.right, item.sprite->size.width), shown(place.down, item.sprite->size.height)};
  const Image& source = scaled(item.sprite, size);
  const std::array<Vec2, 4> corners{place({0, 0}), place({1, 0}), place({0, 1}), place({1, 1})};
  each_pixel_near(clip, corners, 0, [&](Cell pixel) {
    // Just off the centre, so that an edge which runs through centres falls the same way for every tile.
    constexpr double kCentre = 0.5 + 1e-6;
    const Vec2 unit = (*inverse)({pixel.x + kCentre, pixel.y + kCentre});
    const Vec2 at{unit.x * size.width, unit.y * size.height};
    if (at.x < 0 || at.y < 0 || at.x >= size.width || at.y >= size.height) return;
    const Rgba colour = source.at({static_cast<int>(at.x), static_cast<int>(at.y)});
    if (colour.alpha == 255 && item.colour == Rgba{}) {
      image.at(pixel) = colour;
    } else if (!is_tile) {
      blend(image.at(pixel), tinted(colour, item.colour));
    } else if (colour.alpha > 0) {
      blend_tile(image.at(pixel), colour, item.colour);
    }
  });
}

void Raster::draw_outline(Image& image, Vec2 corner, const DrawItem& item, Region clip) const {
  std::vector<Vec2> points = item.points;
  for (Vec2& point : points) point = pixel_of(corner + point);
  const double radius = item.line_width * cell_pixels_ / 2;
  each_pixel_near(clip, points, radius, [&](Cell pixel) {
    int hits = 0;
    for (int row = 0; row < kSamples; ++row) {
      for (int column = 0; column < kSamples; ++column) {
        const Vec2 sample{pixel.x + (column + 0.5) / kSamples, pixel.y + (row + 0.5) / kSamples};
        hits += (radius > 0 ? is_near(points, sample, radius) : is_inside(points, sample)) ? 1 : 0;
      }
    }
    Rgba colour = item.colour;
    colour.alpha = static_cast<std::uint8_t>(colour.alpha * hits / (kSamples * kSamples));
    blend(image.at(pixel), colour);
  });
}

}  // namespace gridwright
