#pragma once

#include <functional>
#include <map>

#include "engine/render/painter.hpp"

namespace gridwright {

/// Draws draw lists into images, at one size of cell.
class Raster {
 public:
  explicit Raster(int cell_pixels) : cell_pixels_(cell_pixels) {}

  /// Draws an item of `cell` over what the image has.
  void draw(Image& image, Cell cell, const DrawItem& item);

 private:
  const Image& scaled(const Sprite& sprite, int side);
  void draw_sprite(Image& image, Vec2 corner, const DrawItem& item);
  void draw_outline(Image& image, Vec2 corner, const DrawItem& item) const;

  int cell_pixels_;
  std::map<std::pair<Sprite, int>, Image> scaled_;
};

/// A whole board, on a transparent background.
Image render_board(Size board, int cell_pixels, const std::function<DrawList(Cell)>& draw_cell);
Image render_state(const State& played, Painter& painter, int cell_pixels);

}  // namespace gridwright
