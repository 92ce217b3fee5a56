#include "engine/interchange/puzzlescript/sprite_text.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/pictures/palette.hpp"
#include "engine/pictures/raster.hpp"

namespace gridwright::puzzlescript {
namespace {

constexpr Size kObjectPixels{5, 5};
constexpr std::size_t kMostObjectColours = 10;

bool is_same_picture(const Image& a, const Image& b) {
  return std::ranges::equal(a.pixels, b.pixels, [](Rgba x, Rgba y) { return x == y || x.alpha + y.alpha == 0; });
}

/// Whether it loses nothing at 5 by 5, as one that has been enlarged does not.
bool fits_object(const DrawItem& item) {
  return item.sprite != nullptr &&
         is_same_picture(resized(resized(*item.sprite, kObjectPixels), item.sprite->size), *item.sprite);
}

}  // namespace

SpriteText sprite_text(const Piece& piece, Painter& painter) {
  const DrawList items = painter.draw_cell({&piece, 1}, 0);
  Image image(kObjectPixels);
  Raster raster(kObjectPixels.width);
  for (const DrawItem& item : items) raster.draw(image, {0, 0}, item);
  const auto is_seen = [](Rgba pixel) { return pixel.alpha >= 128; };
  std::vector<Rgba> seen;
  std::ranges::copy_if(image.pixels, std::back_inserter(seen), is_seen);
  const auto is_partly_clear = [](Rgba pixel) { return pixel.alpha != 0 && pixel.alpha != 255; };
  SpriteText text{{""}, !std::ranges::all_of(items, fits_object) || std::ranges::any_of(image.pixels, is_partly_clear)};
  if (seen.empty()) return {{"transparent"}, text.is_reduced};

  const gridwright::Palette palette(seen, kMostObjectColours);
  std::vector<std::string> colours;
  for (int y = 0; y < kObjectPixels.height; ++y) {
    std::string& row = text.lines.emplace_back(static_cast<std::size_t>(kObjectPixels.width), '.');
    for (int x = 0; x < kObjectPixels.width; ++x) {
      const Rgba pixel = image.at({x, y});
      if (!is_seen(pixel)) continue;
      Rgba nearest = palette.colours()[palette.index_of(pixel)];
      nearest.alpha = 255;
      text.is_reduced = text.is_reduced || nearest != pixel;
      const auto index = std::ranges::find(colours, colour_text(nearest)) - colours.begin();
      if (index == std::ssize(colours)) colours.push_back(colour_text(nearest));
      row[static_cast<std::size_t>(x)] = static_cast<char>('0' + index);
    }
  }
  text.lines.front() = join(colours, " ");
  if (colours.size() == 1 && seen.size() == image.pixels.size()) text.lines.resize(1);
  return text;
}

}  // namespace gridwright::puzzlescript
