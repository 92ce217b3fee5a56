#include "app/editor/model/tile_stamp.hpp"

#include <algorithm>
#include <cstdlib>

namespace gridwright::editor {

TileStamp TileStamp::cut_from(const TileGrid& grid, Box box) {
  TileStamp stamp{box.size()};
  for (unsigned i = 0; i < stamp.size.area(); ++i)
    stamp.tiles.push_back(grid.at(box.first + (stamp.size.cell(i) - Cell{})));
  return stamp;
}

bool TileStamp::empty() const { return std::ranges::all_of(tiles, &Tile::empty); }

Tile TileStamp::at(Offset place) const {
  if (tiles.empty()) return {};
  const auto wrapped = [](int value, int length) { return (value % length + length) % length; };
  return tiles[size.number({wrapped(place.x, size.width), wrapped(place.y, size.height)})];
}

Tile reoriented(Tile tile, Orientation orientation) {
  if (tile.empty()) return tile;
  bool flips_x = (tile.flips & Tile::kFlipX) != 0;
  bool flips_y = (tile.flips & Tile::kFlipY) != 0;
  bool is_diagonal = (tile.flips & Tile::kFlipDiagonal) != 0;
  if (orientation.right.x == 0) {
    std::swap(flips_x, flips_y);
    is_diagonal = !is_diagonal;
  }
  const Offset far = orientation({1, 1});
  tile.flips =
      static_cast<std::uint8_t>((flips_x != (far.x < 0) ? Tile::kFlipX : 0) |
                                (flips_y != (far.y < 0) ? Tile::kFlipY : 0) | (is_diagonal ? Tile::kFlipDiagonal : 0));
  return tile;
}

TileStamp reoriented(const TileStamp& stamp, Orientation orientation) {
  if (stamp.tiles.empty()) return stamp;
  const Offset far = orientation({stamp.size.width - 1, stamp.size.height - 1});
  TileStamp turned{{std::abs(far.x) + 1, std::abs(far.y) + 1}, stamp.tiles};
  const Cell origin{std::max(0, -far.x), std::max(0, -far.y)};
  for (unsigned i = 0; i < stamp.size.area(); ++i) {
    turned.tiles[turned.size.number(origin + orientation(stamp.size.cell(i) - Cell{}))] =
        reoriented(stamp.tiles[i], orientation);
  }
  return turned;
}

}  // namespace gridwright::editor
