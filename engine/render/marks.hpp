#pragma once

#include <string_view>

#include "engine/render/draw_list.hpp"

/// Small shapes for overlays. Lengths are in cells.
namespace gridwright {

/// Dark enough to set a mark off from any texture.
inline constexpr Rgba kMarkEdge{20, 22, 30, 235};
inline constexpr Vec2 kCellCentre{0.5, 0.5};

constexpr Vec2 as_vector(Offset offset) { return {static_cast<double>(offset.x), static_cast<double>(offset.y)}; }

DrawItem disc(Vec2 centre, double radius, Rgba colour);
/// A straight band with square ends, which meets its like in the next cell without a seam.
DrawItem band(Vec2 from, Vec2 to, double width, Rgba colour);
/// Digits, "+" and "-" on a dark plate. `anchor` goes from (0, 0) for the cell's top left corner to (1, 1).
void draw_badge(std::string_view text, Vec2 anchor, Rgba colour, DrawList& list);

}  // namespace gridwright
