#include "engine/ecs/position.hpp"

namespace gridwright {

Schema Position::declare() {
  return describe<Position>(
      "position", "The cell that an entity stands on.", kInert,
      {field("x", &Cell::x, "The column, from 0 at the left."), field("y", &Cell::y, "The row, from 0 at the top.")});
}

}  // namespace gridwright
