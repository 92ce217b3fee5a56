#pragma once

#include <map>
#include <utility>

#include "engine/render/draw_list.hpp"

namespace gridwright {

/// What board overlays add to the cells. Each item should keep within its cell, so that a part of the board can be
/// drawn alone.
class BoardArt {
 public:
  struct Items {
    DrawList under;
    DrawList over;
  };

  /// Above the cell's `background` pieces, and below the others.
  void add_under(Cell cell, DrawItem item);
  void add_over(Cell cell, DrawItem item);

  bool empty() const { return cells_.empty(); }
  /// Null if nothing was added there.
  const Items* at(Cell cell) const;
  /// A cell's draw list with what was added there in its place.
  DrawList merged(Cell cell, DrawList list) const;

 private:
  std::map<std::pair<int, int>, Items> cells_;
};

}  // namespace gridwright
