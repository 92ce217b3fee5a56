#pragma once

#include <map>
#include <tuple>

#include "engine/render/board_order.hpp"
#include "engine/render/painter.hpp"
#include "engine/render/screen.hpp"

namespace gridwright {

/// Draws draw lists into images, at one size of cell.
class Raster {
 public:
  /// `origin` is the pixel at which the board starts.
  explicit Raster(int cell_pixels, Cell origin = {}) : cell_pixels_(cell_pixels), origin_(origin) {}

  /// Draws an item of `cell` over what the image has, but only within `clip`.
  void draw(Image& image, Cell cell, const DrawItem& item, std::optional<Region> clip = {});

 private:
  const Image& scaled(const Sprite& sprite, Size size);
  Vec2 pixel_of(Vec2 point) const;
  void draw_sprite(Image& image, Vec2 corner, const DrawItem& item, Region clip);
  void draw_outline(Image& image, Vec2 corner, const DrawItem& item, Region clip) const;

  int cell_pixels_;
  Cell origin_;
  std::map<std::tuple<Sprite, int, int>, Image> scaled_;
  std::size_t scaled_pixels_ = 0;
};

/// Lays a pixel over another.
void blend(Rgba& below, Rgba above);

/// Pixels round a board. Negative ones cut it.
struct Margins {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  /// Widens them to hold a cell's sprites.
  void include(const DrawList& list, Cell cell, Size board, int cell_pixels);
  /// The size of the whole picture.
  Size around(Size board, int cell_pixels) const {
    return {left + board.width * cell_pixels + right, top + board.height * cell_pixels + bottom};
  }
  friend bool operator==(Margins, Margins) = default;
};

/// What the sprites that overhang a board need, so that none is cut off.
Margins margins_for(Size board, int cell_pixels, const CellDrawer& draw_cell);

/// Those that leave only a screen.
Margins margins_of(Screen screen, Size board, int cell_pixels);

/// What a picture of a board has besides its cells.
struct Framing {
  Margins margins{};
  Painter* painter = nullptr;  ///< Draws the decoration, which stays within the board.
  std::span<const DecorationLayer> decoration{};
  double seconds = 0;
};

/// A whole board, on the background of its texture map, if any. `draw_cell` may be asked twice for a cell.
Image render_board(Size board, int cell_pixels, const CellDrawer& draw_cell, const Framing& framing = {});

/// What a picture of a state shows that the state does not hold.
struct StateView {
  std::span<const DecorationLayer> decoration{};  ///< The level's.
  Headings headings{};
  bool has_margins = true;         ///< If not, the picture is the board's size, and what overhangs is cut off.
  std::optional<Screen> screen{};  ///< The picture shows only this.
};

Image render_state(const State& played, Painter& painter, int cell_pixels, const StateView& view = {});
/// The size that `render_state` gives.
Size rendered_size(const State& played, Painter& painter, int cell_pixels, const StateView& view);

}  // namespace gridwright
