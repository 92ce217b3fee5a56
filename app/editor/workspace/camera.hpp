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
    centre = {board.width / 2.0, board.height / 2.0};
    zoom = std::clamp(std::min((canvas.x - 2 * margin) / board.width, (canvas.y - 2 * margin) / board.height),
                      kLeastZoom, most_zoom);
    if (zoom > 8) zoom = std::floor(zoom);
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
