#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gridwright {

struct Vec2 {
  double x = 0;
  double y = 0;

  friend bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
};

struct Rectangle {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

/// Sends (u, v) to origin + u * right + v * down.
struct Affine {
  Vec2 origin;
  Vec2 right{1, 0};
  Vec2 down{0, 1};

  constexpr Vec2 operator()(Vec2 point) const { return origin + right * point.x + down * point.y; }
  /// Nothing when the map flattens the plane.
  std::optional<Affine> inverse() const;
};

/// sRGB with straight alpha.
struct Rgba {
  std::uint8_t red = 255;
  std::uint8_t green = 255;
  std::uint8_t blue = 255;
  std::uint8_t alpha = 255;

  friend bool operator==(Rgba, Rgba) = default;
};

/// Reads "#rrggbb" or "#rrggbbaa".
std::optional<Rgba> parse_colour(std::string_view text);
std::string colour_text(Rgba colour);

}  // namespace gridwright
