#pragma once

#include <optional>

#include "engine/base/cell.hpp"
#include "engine/ecs/entity.hpp"

namespace gridwright {

/// One settling may have this many consequences, and some more for each piece that can change. Past that the turn
/// fails.
inline constexpr int kMostConsequences = 20'000;
inline constexpr int kConsequencesForEachPiece = 20;

/// A move that has just been made.
struct Shift {
  Entity entity;
  Cell from;
  Cell to;
  Offset direction;  ///< The way that it was going, if it went in a straight line.
};

/// Something that a system of Phase::settle has to do: a plate to press, a box to slide on.
struct Consequence {
  Entity subject;
  Cell cell;  ///< Within a wave, one system's consequences are taken in the reading order of their cells.
  Offset direction{};
  int rank = 0;  ///< Where the order of cells will not do: lower ranks go first.

  friend bool operator==(const Consequence&, const Consequence&) = default;
};

/// Where a consequence stands in the causal tree of one settling.
struct Causation {
  int step = 0;
  int wave = 0;
  std::optional<int> parent{};  ///< The step that brought it about. Without one, what went before the settling did.
};

}  // namespace gridwright
