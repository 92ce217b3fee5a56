#pragma once

#include "engine/render/painter.hpp"

namespace gridwright {

/// How much all the layers of one picture or frame may draw together, so that it takes time in proportion to its size.
class DecorationBudget {
 public:
  /// For a picture of that many cells. The painter is told when the budget runs out.
  DecorationBudget(Size cells, Painter* painter);

  /// Once it is, no more layers need be asked for.
  bool is_spent() const { return tiles_left_ < 0 || area_left_ < 0; }
  double tiles_left() const { return tiles_left_; }
  /// What a layer shows on the cells from `first` to `last`, or nothing if that is more than is left.
  DrawList admit(DrawList list, Cell first, Cell last);

 private:
  Painter* painter_;
  double tiles_left_;
  double area_left_;  ///< In cells.
};

}  // namespace gridwright
