#pragma once

#include <cstdint>

namespace gridwright::fess {

/// The choices that make one search go differently from another. No one set of them suits every level.
struct Style {
  bool accumulates = false;    ///< A move also weighs what the moves before it did.
  bool weighs_advice = false;  ///< An advisor's move is not free, which keeps lines short.
  bool inherits = true;        ///< A position that is worse than its parent stays in its parent's cell.
  bool strays_first = false;   ///< Fewer strays are better than more boxes packed.
  bool splits_by_hotspots = true;
  bool any_start = false;     ///< A planner does not keep the main basin's boxes for last.
  bool empties = false;       ///< A planner counts each box that is still on a target as a stray.
  bool counts_loops = false;  ///< In place of doors.
  bool splits_by_doors = true;
  bool is_shortsighted = false;  ///< A box is a stray only once it is about to be shut out.
  unsigned focus = 4;            ///< How many turns a cell sits out for each cell that is better in every feature.
  std::uint64_t noise = 0;       ///< Unless 0, it breaks ties in place of area and distance.
};

}  // namespace gridwright::fess
