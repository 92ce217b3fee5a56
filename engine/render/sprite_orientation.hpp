#pragma once

#include <optional>

#include "engine/level/piece.hpp"

/// How a piece's fields turn and stretch its sprite.
namespace gridwright {

/// In the order of kDirections.
inline constexpr std::array<std::string_view, kDirections.size()> kFacingNames{"up", "down", "left", "right"};

/// By the first `facing` field of any component whose value is up, down, left or right.
std::optional<Offset> facing_of(const Piece& piece);

/// What the piece's sprite, drawn facing right or slanting as `/`, undergoes about its centre.
Orientation sprite_orientation(const Piece& piece);

/// First `inner`, then `outer`.
constexpr Affine composed(const Affine& outer, const Affine& inner) {
  const Vec2 origin = outer(inner.origin);
  return {origin, outer(inner.origin + inner.right) - origin, outer(inner.origin + inner.down) - origin};
}

/// The cells that it covers, to the right and down.
Size span_of(const Piece& piece);

/// Where a piece's sprite goes about the centre of its cell, before it is turned, and stretched over `span`.
/// `cell` is the pixels of one cell, or zero to make the sprite as wide as the piece. `pivot` and `shift` are in
/// pixels.
Affine sprite_place(Size pixels, Size cell, Size span, std::optional<Vec2> pivot, Offset shift);

}  // namespace gridwright
