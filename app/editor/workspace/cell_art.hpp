#pragma once

#include <functional>
#include <span>

#include "engine/level/traits.hpp"
#include "engine/render/painter.hpp"

namespace gridwright::editor {

/// How one cell looks, and what the overlays say of it.
struct CellArt {
  DrawList inside;                ///< Within the cell at depth 0, which is nearly everything.
  std::size_t flat = 0;           ///< How many of those, from the first, are ground that decoration covers.
  DrawList reaching;              ///< The rest, to be sorted across the board.
  std::vector<DrawOrder> orders;  ///< Of each of those, as if the cell were in row 0.
  Size span{1, 1};                ///< The cells that its widest piece covers.
  bool blocking = false;
  Penalties penalties;

  /// As the painter listed them.
  DrawList items() const;
};

/// `list` is what the painter gave for the pieces.
CellArt make_art(DrawList list, std::span<const Piece> pieces = {});

/// How many of its sprite's pixels go across one cell.
double pixels_per_cell(const DrawItem& item);

/// How far something reaches past each side of a cell or a board, in cells.
struct Overhang {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  /// Widens it to hold a sprite of `cell`, round a board of that size. Lines and polygons do not count.
  void include(const DrawItem& item, Cell cell, Size board, double most);
  /// The farthest of the four, rounded up.
  int cells() const;
  bool operator==(const Overhang&) const = default;
};

/// Collects the items of some cells, and gives them back in the order in which a board is drawn.
class BoardItems {
 public:
  struct Placed {
    const DrawItem* item = nullptr;
    Cell cell{};
    Vec2 shift{};
    DrawOrder order{};
  };

  /// These refer to what they are given. `add_inside` takes its cells row by row.
  void add_inside(const CellArt& art, Cell cell);
  void add_reaching(const CellArt& art, Cell cell);
  void add(const Placed& placed) { reaching_.push_back(placed); }

  /// Calls `decorate` where the layers of each place belong.
  void draw(const std::function<void(const Placed&)>& draw_item,
            const std::function<void(DecorationLayer::Place)>& decorate);

 private:
  std::vector<std::pair<const CellArt*, Cell>> cells_;
  std::vector<Placed> reaching_;
};

}  // namespace gridwright::editor
