#pragma once

#include <compare>
#include <vector>

#include "engine/render/sprite_bank.hpp"

namespace gridwright {

/// A sprite, a filled polygon or a line. Lengths are in cells, and (0, 0) is the top left corner of the item's cell.
struct DrawItem {
  static constexpr std::size_t kNoPiece = ~std::size_t{0};

  Sprite sprite{};
  Affine place{};              ///< Where the sprite's unit square goes.
  std::vector<Vec2> points{};  ///< Without a sprite.
  double line_width = 0;       ///< 0 fills the polygon.
  Rgba colour{};               ///< A sprite is multiplied by it.
  /// Items are drawn by rising depth across the whole board, and at one depth by cell, then as listed.
  int depth = 0;
  /// Which of the cell's pieces it shows.
  std::size_t piece = 0;
  bool is_background = false;  ///< Whether that piece is.
  int foot = 0;                ///< How many rows below its cell it stands.
  int lift = 0;                ///< The part of `depth` that only keeps it above the cells that it reaches into.
  bool is_scenery = false;     ///< Only a shifted picture, which ends at the board's edge as decoration does.
};

/// What a cell looks like, for any renderer to draw.
using DrawList = std::vector<DrawItem>;

/// Whether the item lies within its cell at depth 0, so that the cell can be drawn alone.
bool stays_in_cell(const DrawItem& item);

/// An order for the whole board in which lower rows cover higher ones, as sprites taller than a cell need.
/// Equals are drawn by cell, then as listed.
struct DrawOrder {
  int depth = 0;
  bool stands = false;  ///< If not, it is flat ground, which `ground` decoration covers.
  int row = 0;
  bool reaches = false;  ///< Out of its cell.

  friend auto operator<=>(const DrawOrder&, const DrawOrder&) = default;
};

/// One for each item of a cell's list. At one depth, none comes before an item that is listed earlier.
std::vector<DrawOrder> draw_order(const DrawList& list, Cell cell);

/// The upright box round an item, leaving out a line's width.
Rectangle bounds_of(const DrawItem& item);

/// Triangles that cover a polygon, as indices into it. One that crosses itself is covered only roughly.
std::vector<std::size_t> triangulate(const std::vector<Vec2>& polygon);

}  // namespace gridwright
