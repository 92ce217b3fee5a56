// The functions of gridwright.h for drawing.
#include <functional>

#include "engine/c/gridwright.h"
#include "engine/c/handles.hpp"

using namespace gridwright;
using namespace gridwright::c;

namespace {

constexpr unsigned kMostDrawnCells = 512 * 512;
/// No picture reaches this far from the board, and sums within it cannot overflow.
constexpr std::int64_t kFarthestCell = 1 << 20;

/// A start and a length, cut to what lies from `low` to `high`.
std::pair<int, int> cut_span(std::int64_t start, std::int64_t length, std::int64_t low, std::int64_t high) {
  const std::int64_t first = std::clamp(start, low, high);
  return {static_cast<int>(first), static_cast<int>(std::clamp(start + length, low, high) - first)};
}

}  // namespace

int32_t gridwright_advance(int32_t play, float seconds) {
  return with_play(play, [&](OpenPlay& open) -> int32_t {
    if (seconds >= 0) return open.advance(seconds);
    return fail(GRIDWRIGHT_BAD_ARGUMENT, "the seconds must be 0 or more");
  });
}

int32_t gridwright_draw(int32_t play, int32_t x, int32_t y, int32_t width, int32_t height) {
  return with_play(play, [&](OpenPlay& open) -> int32_t {
    if (width < 0 || height < 0) return fail(GRIDWRIGHT_BAD_ARGUMENT, "the width and the height must be 0 or more");
    const Size board = open.state().world().size();
    if (Size{cut_span(x, width, 0, board.width).second, cut_span(y, height, 0, board.height).second}.area() >
        kMostDrawnCells)
      return fail(GRIDWRIGHT_BAD_ARGUMENT,
                  "at most " + std::to_string(kMostDrawnCells) + " of the board's cells are drawn at once");
    const auto [left, across] = cut_span(x, width, -kFarthestCell, kFarthestCell);
    const auto [top, down] = cut_span(y, height, -kFarthestCell, kFarthestCell);
    open.draw({{left, top}, {across, down}});
    return static_cast<int32_t>(open.picture().items.size());
  });
}

int32_t gridwright_draw_items(int32_t play, GridwrightItem* out, int32_t capacity) {
  return with_play(
      play, [&](const OpenPlay& open) { return fill_list(open.picture().items, out, capacity, std::identity()); });
}

int32_t gridwright_draw_points(int32_t play, GridwrightPoint* out, int32_t capacity) {
  return with_play(
      play, [&](const OpenPlay& open) { return fill_list(open.picture().points, out, capacity, std::identity()); });
}

int32_t gridwright_sprite(int32_t game, int32_t sprite, GridwrightSprite* out) {
  return with_game(game, [&](const OpenGame& open) -> int32_t {
    if (!has_index(open.sprites(), sprite)) return no_such("sprite", sprite);
    if (out == nullptr) return fail(GRIDWRIGHT_BAD_ARGUMENT, "out must not be null");
    const auto& [image, is_smooth] = open.sprites()[static_cast<std::size_t>(sprite)];
    *out = {image->size.width, image->size.height, is_smooth ? 1 : 0};
    return 0;
  });
}

int32_t gridwright_sprite_pixels(int32_t game, int32_t sprite, uint8_t* out, int32_t capacity) {
  return with_game(game, [&](const OpenGame& open) -> int32_t {
    if (!has_index(open.sprites(), sprite)) return no_such("sprite", sprite);
    const std::vector<Rgba>& pixels = open.sprites()[static_cast<std::size_t>(sprite)].image->pixels;
    const std::span bytes(reinterpret_cast<const uint8_t*>(pixels.data()), pixels.size() * sizeof(Rgba));
    return fill_list(bytes, out, capacity, std::identity());
  });
}
