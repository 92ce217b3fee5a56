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

/// The cells that it covers, to the right and down.
Size span_of(const Piece& piece);

}  // namespace gridwright
