#include "app/editor/workspace/overview.hpp"

#include <algorithm>

#include "engine/pictures/raster.hpp"

namespace gridwright::editor {

std::optional<Box> Overview::update(const Board& board, std::uint64_t art_revision, const ArtOf& art_of) {
  const Size size = board.size();
  const int side = std::clamp(longest_side_ / std::max({size.width, size.height, 1}), 1, most_cell_pixels_);
  std::optional<Box> redrawn;
  if (size != board_.size() || art_revision != art_revision_) {
    art_revision_ = art_revision;
    board_ = Board(size);
    wide_.clear();
    image_ = Image({size.width * side, size.height * side});
    redrawn = {{}, {image_.size.width - 1, image_.size.height - 1}};
  }
  Raster raster(side);
  std::unordered_map<const void*, Image> tiles;
  const auto redraw = [&](Cell cell) {
    const auto [entry, is_new] = tiles.try_emplace(board.at(cell).identity(), Size{side, side});
    Image& tile = entry->second;
    if (is_new) {
      const CellArt& art = art_of(board.at(cell));
      for (const DrawItem& item : art.inside) raster.draw(tile, {}, item);
      for (const DrawItem& item : art.reaching) {
        if (art.span.area() == 1) raster.draw(tile, {}, item);
      }
    }
    const Cell corner{cell.x * side, cell.y * side};
    for (int y = 0; y < side; ++y) std::copy_n(&tile.at({0, y}), side, &image_.at(corner + Offset{0, y}));
    redrawn = redrawn.value_or(Box{corner, corner}).including(corner).including(corner + Offset{side - 1, side - 1});
  };
  std::vector<Box> touched;
  board.each_difference(board_, [&](Cell cell) {
    redraw(cell);
    const Size span = art_of(board.at(cell)).span;
    if (span.area() > 1) touched.push_back(Box::from(cell, span));
  });
  // Wide pieces are drawn last, and afresh wherever anything near them has changed.
  const Box changed = redrawn.value_or(Box{{-1, -1}, {-1, -1}});
  std::erase_if(wide_, [&](Box box) {
    const bool is_near = (box.last.x + 1) * side > changed.first.x && box.first.x * side <= changed.last.x &&
                         (box.last.y + 1) * side > changed.first.y && box.first.y * side <= changed.last.y;
    if (is_near && std::ranges::count(touched, box) == 0) touched.push_back(box);
    return is_near;
  });
  for (const Box box : touched) std::ranges::for_each(box_cells(box, size, true), redraw);
  for (const Box box : touched) {
    const CellArt& art = art_of(board.at(box.first));
    if (art.span != box.size()) continue;
    wide_.push_back(box);
    for (const DrawItem& item : art.reaching) raster.draw(image_, box.first, item);
  }
  board_ = board;
  return redrawn;
}

}  // namespace gridwright::editor
