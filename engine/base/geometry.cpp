#include "engine/base/geometry.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace gridwright {

std::optional<Affine> Affine::inverse() const {
  const double determinant = right.x * down.y - right.y * down.x;
  if (std::abs(determinant) < 1e-12) return std::nullopt;
  Affine result{{}, Vec2{down.y, -right.y} * (1 / determinant), Vec2{-down.x, right.x} * (1 / determinant)};
  result.origin = result(origin) * -1;
  return result;
}

std::optional<Rgba> parse_colour(std::string_view text) {
  if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) return std::nullopt;
  std::uint32_t bits = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, bits, 16).ptr != end) return std::nullopt;
  if (text.size() == 7) bits = bits << 8U | 0xFFU;
  const auto channel = [bits](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
  return Rgba{channel(24), channel(16), channel(8), channel(0)};
}

std::string colour_text(Rgba colour) {
  const std::string opaque = fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
  return colour.alpha == 255 ? opaque : fmt::format("{}{:02x}", opaque, colour.alpha);
}

}  // namespace gridwright
