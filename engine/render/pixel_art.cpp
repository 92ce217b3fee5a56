#include "engine/render/pixel_art.hpp"

#include <algorithm>

namespace gridwright {
namespace {

Rgba colour_picked(const PixelArt& art, char digit) {
  const auto index = static_cast<std::size_t>(digit - '0');
  return index < std::min(art.colours.size(), kMostPixelArtColours) ? art.colours[index] : Rgba{0, 0, 0, 0};
}

}  // namespace

Image image_of(const PixelArt& art) {
  std::size_t width = 1;
  for (const std::string& row : art.rows) width = std::max(width, row.size());
  Image image({static_cast<int>(width), std::max(1, static_cast<int>(art.rows.size()))});
  for (std::size_t y = 0; y < art.rows.size(); ++y) {
    for (std::size_t x = 0; x < art.rows[y].size(); ++x)
      image.pixels[y * width + x] = colour_picked(art, art.rows[y][x]);
  }
  return image;
}

bool is_blank(const PixelArt& art) {
  return std::ranges::all_of(art.rows, [&](const std::string& row) {
    return std::ranges::all_of(row, [&](char digit) { return colour_picked(art, digit).alpha == 0; });
  });
}

int crisp_cell_pixels(const TextureMap& map, int most) {
  std::map<int, int> uses;
  for (const TextureEntry& entry : map.entries) {
    if (!entry.pixels || entry.pixels->rows.empty()) continue;
    const int side = entry.cell_size.value_or(map.cell_size);
    const int across = side > 0 ? side : static_cast<int>(entry.pixels->rows.front().size());
    // A plain square suits any size.
    if (across > 1 && across <= most) ++uses[across];
  }
  if (uses.empty()) return most;
  return most - most % std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; })->first;
}

}  // namespace gridwright
