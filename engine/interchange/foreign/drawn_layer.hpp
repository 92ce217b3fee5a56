#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "engine/level/decoration.hpp"

/// What another tool draws, apart from what it means. Lengths are in the board's cells.
namespace gridwright::foreign {

struct Picture {
  Tile tile;
  Size pixels;
  /// Where its unit square goes once it is flipped, from the top left of its cell. Upright, but for an object.
  Affine frame;
  double alpha = 1;
  bool is_missing = false;  ///< Whether its image cannot be read.
};

struct DrawnTile {
  static constexpr std::uint32_t kNoPlacement = ~std::uint32_t{0};

  Cell cell;                               ///< Of its layer's grid.
  std::uint32_t picture = 0;               ///< Of its map's.
  std::uint32_t placement = kNoPlacement;  ///< What it shows.
};

struct DrawnLayer {
  enum class Kind : std::uint8_t {
    grid,        ///< At most one tile a cell, drawn in reading order.
    tiles,       ///< Drawn as they are listed, as all the rest are.
    rule_tiles,  ///< Several of them may show one placement.
    objects,
    image,
    colour
  };

  Kind kind = Kind::grid;
  DecorationLayer style{};  ///< With no tiles, and no offset.
  std::vector<DrawnTile> tiles{};
};

/// Without the last digits, which arithmetic leaves and a file would show.
inline double tidy(double number) { return std::round(number * 1e6) / 1e6 + 0.0; }

inline Affine upright(const Rectangle& box) { return {{box.x, box.y}, {box.width, 0}, {0, box.height}}; }

}  // namespace gridwright::foreign
