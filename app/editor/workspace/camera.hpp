#pragma once

#include <algorithm>
#include <cmath>

#include "engine/base/cell.hpp"
#include "engine/base/geometry.hpp"

namespace gridwright::editor {

/// Which part of a board the canvas shows.
struct Camera {
  static constexpr double kLeastZoom = 0.25;
  static constexpr double kMostZoom = 256;

  Vec2 centre;       ///< In cells.
  double zoom = 48;  ///< Pixels a cell.
  bool fits = true;  ///< Follows the sizes of the board and the canvas, until the designer pans or zooms.

  /// `canvas` and `margin` are in pixels.
  void fit(Size board, Vec2 canvas, double margin, double most_zoom) {
    fit({0, 0, static_cast<double>(board.width), static_cast<double>(board.height)}, canvas, margin, most_zoom, 0);
  }

  /// Shows a part of the plane, in cells. Art with `cell_pixels` is enlarged a whole number of times if that loses
  /// little.
  void fit(Rectangle part, Vec2 canvas, double margin, double most_zoom, int cell_pixels) {
    centre = {part.x + part.width / 2, part.y + part.height / 2};
    zoom = std::clamp(std::min((canvas.x - 2 * margin) / part.width, (canvas.y - 2 * margin) / part.height), kLeastZoom,
                      most_zoom);
    if (zoom > 8) zoom = std::floor(zoom);
    const double crisp = cell_pixels > 0 ? std::floor(zoom / cell_pixels) * cell_pixels : 0;
    if (crisp >= zoom * 0.66) zoom = crisp;
  }

  /// Keeps the point, in cells, where it is on the screen.
  void zoom_at(Vec2 point, double factor) {
    const double before = zoom;
    zoom = std::clamp(zoom * factor, kLeastZoom, kMostZoom);
    look_at(point + (centre - point) * (before / zoom));
  }

  void look_at(Vec2 point) {
    centre = point;
    fits = false;
  }
};

}  // namespace gridwright::editor
