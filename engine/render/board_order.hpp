#pragma once

#include <functional>

#include "engine/level/decoration.hpp"
#include "engine/render/draw_list.hpp"

namespace gridwright {

/// The least depth that goes over all pieces and decoration.
inline constexpr int kAboveTheBoard = 1000;
/// How many cells outside a part of the board a piece is still looked for, as it may reach in.
inline constexpr int kReachIntoScreen = 8;

using CellDrawer = std::function<DrawList(Cell)>;

/// Takes a board's items, back to front.
class BoardCanvas {
 public:
  virtual ~BoardCanvas() = default;

  virtual void draw(Cell cell, const DrawItem& item) = 0;
  /// The layers of this place belong here.
  virtual void decorate(DecorationLayer::Place place) = 0;
  /// Forgets all that it was given.
  virtual void start_again() = 0;
};

/// Of the cells from `first` to `last`. `draw_cell` may be asked more than once for a cell.
void draw_in_order(Cell first, Cell last, const CellDrawer& draw_cell, BoardCanvas& canvas);

}  // namespace gridwright
