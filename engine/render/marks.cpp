#include "engine/render/marks.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gridwright {
namespace {

/// One line through the keys of a telephone's pad: 1 is the top left of the glyph and 9 its bottom right.
std::string_view stroke_of(char character) {
  constexpr std::array<std::string_view, 10> kDigits{"13971",  "28",     "136479", "1365697", "14639",
                                                     "314697", "317964", "138",    "4139746", "641397"};
  if (character == '+') return "46528";
  return character >= '0' && character <= '9' ? kDigits.at(static_cast<std::size_t>(character - '0')) : "46";
}

}  // namespace

DrawItem disc(Vec2 centre, double radius, Rgba colour) {
  constexpr int kSides = 14;
  DrawItem item{.colour = colour};
  for (int i = 0; i < kSides; ++i) {
    const double angle = 2 * std::numbers::pi * i / kSides;
    item.points.push_back(centre + Vec2{std::cos(angle), std::sin(angle)} * radius);
  }
  return item;
}

DrawItem band(Vec2 from, Vec2 to, double width, Rgba colour) {
  const Vec2 along = to - from;
  const Vec2 side = Vec2{-along.y, along.x} * (width / 2 / std::max(std::hypot(along.x, along.y), 1e-9));
  return {.points = {from + side, to + side, to - side, from - side}, .colour = colour};
}

void draw_badge(std::string_view text, Vec2 anchor, Rgba colour, DrawList& list) {
  constexpr double kHeight = 0.36;
  constexpr double kMargin = 0.04;
  const auto count = static_cast<double>(text.size());
  const double pitch = std::min(0.19, (1 - 2 * kMargin) / std::max(count, 1.0));
  const double width = count * pitch + 2 * kMargin;
  const Vec2 left{anchor.x * (1 - width), anchor.y * (1 - kHeight) + kHeight / 2};
  list.push_back(band(left, left + Vec2{width, 0}, kHeight, kMarkEdge));
  Vec2 middle = left + Vec2{kMargin + pitch / 2, 0};
  for (const char character : text) {
    DrawItem glyph{.line_width = pitch * 0.26, .colour = colour};
    const double rise = character == '+' ? 0.055 : 0.1;
    for (const char key : stroke_of(character)) {
      const int column = (key - '1') % 3 - 1;
      const int row = (key - '1') / 3 - 1;
      glyph.points.push_back(middle + Vec2{column * pitch * 0.28, row * rise});
    }
    list.push_back(std::move(glyph));
    middle.x += pitch;
  }
}

}  // namespace gridwright
