#include "engine/pictures/sprite_packing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace gridwright {
namespace {

constexpr int kRepeatedEdge = 2;

void paste_with_edge(Image& sheet, const Image& sprite, Cell corner) {
  const auto [width, height] = sprite.size;
  for (int y = -kRepeatedEdge; y < height + kRepeatedEdge; ++y) {
    for (int x = -kRepeatedEdge; x < width + kRepeatedEdge; ++x)
      sheet.at(corner + Offset{x, y}) = sprite.at({std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1)});
  }
}

}  // namespace

Result<PackedSprites> pack_sprites(std::vector<Sprite> sprites) {
  PackedSprites packed;
  std::erase_if(sprites, [&](const Sprite& sprite) { return !packed.regions.try_emplace(sprite).second; });
  std::ranges::stable_sort(sprites, std::greater(), [](const Sprite& sprite) { return sprite->size.height; });
  const auto slot_of = [](const Sprite& sprite) {
    return Size{sprite->size.width + 2 * kRepeatedEdge, sprite->size.height + 2 * kRepeatedEdge};
  };
  double area = 0;
  for (const Sprite& sprite : sprites) area += slot_of(sprite).area();

  // Rows of falling height, each about as wide as the whole will be high.
  const double side = std::sqrt(area);
  Size size{1, 1};
  Cell next;
  for (const Sprite& sprite : sprites) {
    const Size slot = slot_of(sprite);
    if (next.x > 0 && (next.x >= side || next.x + slot.width > kLargestImageSide)) next = {0, size.height};
    packed.regions[sprite] = {next + Offset{kRepeatedEdge, kRepeatedEdge}, sprite->size};
    next.x += slot.width;
    size = {std::max(size.width, next.x), std::max(size.height, next.y + slot.height)};
    if (std::max(size.width, size.height) > kLargestImageSide)
      return Error{"", "", fmt::format("the sprites do not fit in an image of {0} by {0} pixels", kLargestImageSide)};
  }
  packed.image = Image(size);
  for (const auto& [sprite, region] : packed.regions) paste_with_edge(packed.image, *sprite, region.corner);
  return packed;
}

}  // namespace gridwright
