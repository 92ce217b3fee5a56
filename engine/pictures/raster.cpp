#include "engine/pictures/raster.hpp"

#include <algorithm>
#include <cmath>

#include "engine/render/settled.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {
namespace {

/// Polygons are sampled this many times across and down each pixel.
constexpr int kSamples = 3;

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

Rgba tinted(Rgba pixel, Rgba tint) {
  const auto times = [](int a, int b) { return static_cast<std::uint8_t>(a * b / 255); };
  return {times(pixel.red, tint.red), times(pixel.green, tint.green), times(pixel.blue, tint.blue),
          times(pixel.alpha, tint.alpha)};
}

/// Calls `visit` for each pixel of the image within `margin` of the box round the points.
template <class Visit>
void each_pixel_near(const Image& image, std::span<const Vec2> points, double margin, Visit visit) {
  if (points.empty()) return;
  const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
  const auto within = [](double edge, int length) { return static_cast<int>(std::clamp<double>(edge, 0, length)); };
  const int x_end = within(std::ceil(right.x + margin), image.size.width);
  const int y_end = within(std::ceil(bottom.y + margin), image.size.height);
  for (int y = within(top.y - margin, image.size.height); y < y_end; ++y) {
    for (int x = within(left.x - margin, image.size.width); x < x_end; ++x) visit(Cell{x, y});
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

void Raster::draw(Image& image, Cell cell, const DrawItem& item) {
  const Vec2 corner{static_cast<double>(cell.x), static_cast<double>(cell.y)};
  if (item.sprite) {
    draw_sprite(image, corner, item);
  } else {
    draw_outline(image, corner, item);
  }
}

const Image& Raster::scaled(const Sprite& sprite, int side) {
  const auto [entry, is_new] = scaled_.try_emplace({sprite, side});
  if (is_new) entry->second = resized(*sprite, {side, side});
  return entry->second;
}

void Raster::draw_sprite(Image& image, Vec2 corner, const DrawItem& item) {
  const double scale = cell_pixels_;
  const Affine place{(corner + item.place.origin) * scale, item.place.right * scale, item.place.down * scale};
  const std::optional<Affine> inverse = place.inverse();
  if (!inverse) return;
  const double longest = std::max(std::hypot(place.right.x, place.right.y), std::hypot(place.down.x, place.down.y));
  const int side = std::clamp(static_cast<int>(std::lround(longest)), 1, kSpriteSide);
  const Image& source = scaled(item.sprite, side);
  const std::array<Vec2, 4> corners{place({0, 0}), place({1, 0}), place({0, 1}), place({1, 1})};
  each_pixel_near(image, corners, 0, [&](Cell pixel) {
    const Vec2 at = (*inverse)({pixel.x + 0.5, pixel.y + 0.5}) * side;
    if (at.x < 0 || at.y < 0 || at.x >= side || at.y >= side) return;
    blend(image.at(pixel), tinted(source.at({static_cast<int>(at.x), static_cast<int>(at.y)}), item.colour));
  });
}

void Raster::draw_outline(Image& image, Vec2 corner, const DrawItem& item) const {
  std::vector<Vec2> points = item.points;
  for (Vec2& point : points) point = (corner + point) * cell_pixels_;
  const double radius = item.line_width * cell_pixels_ / 2;
  each_pixel_near(image, points, radius, [&](Cell pixel) {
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

Image render_board(Size board, int cell_pixels, const std::function<DrawList(Cell)>& draw_cell) {
  const Size size{board.width * cell_pixels, board.height * cell_pixels};
  Raster raster(cell_pixels);
  // Depth 0 is nearly everything, so it is drawn at once, on a sheet of its own, and the rest is kept for later.
  Image level_sheet(size);
  std::multimap<int, std::pair<Cell, DrawItem>> others;
  for (int y = 0; y < board.height; ++y) {
    for (int x = 0; x < board.width; ++x) {
      for (const DrawItem& item : draw_cell({x, y})) {
        if (stays_in_cell(item)) {
          raster.draw(level_sheet, {x, y}, item);
        } else {
          others.insert({item.depth, {{x, y}, item}});
        }
      }
    }
  }
  const auto first_above = others.lower_bound(0);
  if (first_above != others.begin()) {
    Image below(size);
    for (auto entry = others.begin(); entry != first_above; ++entry)
      raster.draw(below, entry->second.first, entry->second.second);
    for (std::size_t i = 0; i < below.pixels.size(); ++i) blend(below.pixels[i], level_sheet.pixels[i]);
    level_sheet = std::move(below);
  }
  for (auto entry = first_above; entry != others.end(); ++entry)
    raster.draw(level_sheet, entry->second.first, entry->second.second);
  return level_sheet;
}

Image render_state(const State& played, Painter& painter, int cell_pixels) {
  const State state = as_drawn(played);
  const BoardArt art = draw_board_overlays(painter.style(), state);
  return render_board(state.world().size(), cell_pixels,
                      [&](Cell cell) { return art.merged(cell, painter.draw_cell(state, cell)); });
}

}  // namespace gridwright
