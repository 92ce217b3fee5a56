#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "engine/base/cell.hpp"
#include "engine/base/geometry.hpp"
#include "engine/base/symbol.hpp"

namespace gridwright {

/// One picture of a texture map's sheet, as it is placed.
struct Tile {
  /// The diagonal comes first, and swaps x with y.
  static constexpr std::uint8_t kFlipX = 1;
  static constexpr std::uint8_t kFlipY = 2;
  static constexpr std::uint8_t kFlipDiagonal = 4;

  Symbol sheet{};  ///< Empty for no tile.
  int number = 0;  ///< Row by row, from 0.
  std::uint8_t flips = 0;

  bool empty() const { return sheet.empty(); }
  friend bool operator==(Tile, Tile) = default;
};

/// Tiles by cell, with no edges. Like a Board, copies share their blocks until one is written.
class TileGrid {
 public:
  static constexpr int kSide = 16;  ///< Of a block.

  Tile at(Cell cell) const;
  void set(Cell cell, Tile tile);
  bool empty() const { return blocks_ == nullptr || blocks_->empty(); }
  /// Every cell that has a tile, block by block. Those of one row come from left to right.
  void each(const std::function<void(Cell, Tile)>& visit) const;
  /// Every cell whose tile is not as in `other`. Blocks that the two share cost nothing.
  void each_difference(const TileGrid& other, const std::function<void(Cell)>& visit) const;
  bool operator==(const TileGrid& other) const;

 private:
  static constexpr int kShift = 4;
  static_assert(kSide == 1 << kShift);
  using Block = std::array<Tile, std::size_t{kSide} * kSide>;
  using Blocks = std::map<std::pair<int, int>, std::shared_ptr<Block>>;  ///< By row and column. None is blank.

  static std::pair<int, int> block_of(Cell cell) { return {cell.y >> kShift, cell.x >> kShift}; }
  static std::size_t place_of(Cell cell) {
    return Size{kSide, kSide}.number({cell.x & (kSide - 1), cell.y & (kSide - 1)});
  }

  std::shared_ptr<Blocks> blocks_;
};

/// Tiles that are only drawn: no rule or search sees them. A tile stands on the bottom left corner of its cell.
struct DecorationLayer {
  /// Under every piece, between the `background` pieces and the others, or over every piece.
  enum class Place : std::uint8_t { under, ground, over };

  std::string name{};
  Place place = Place::ground;
  bool is_visible = true;
  double opacity = 1;
  Rgba tint{};
  Vec2 offset{};    ///< In the board's cells.
  Vec2 step{1, 1};  ///< The size of one of its cells, in the board's.
  /// For a backdrop: each tile is drawn again and again, edge to edge, across the board.
  bool repeats_x = false;
  bool repeats_y = false;
  TileGrid tiles{};

  bool operator==(const DecorationLayer&) const = default;
};

}  // namespace gridwright
