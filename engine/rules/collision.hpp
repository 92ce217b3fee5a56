#pragma once

#include "engine/rules/facing.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

// The components that refine the blocking test of bodies.hpp.

struct Collision {
  static constexpr int kAllBits = 0xFFFF;

  int from = kAllBits;
  int into = kAllBits;

  static Schema declare();
  static const Traits traits;
};

/// Reaches right and down from its entity's cell.
struct Footprint {
  static constexpr int kLongestSide = 8;

  int width = 2;
  int height = 2;

  constexpr bool covers(Cell anchor, Cell cell) const {
    return cell.x >= anchor.x && cell.x < anchor.x + width && cell.y >= anchor.y && cell.y < anchor.y + height;
  }
  static Schema declare();
  static const Traits traits;
};

struct OneWay {
  Facing facing = Facing::right;

  static Schema declare();
  static const Traits traits;
};

enum class Mirroring { none, left_right, up_down, both };

/// A body that the player's actions move along with the agent.
struct Twin {
  Mirroring mirror = Mirroring::none;
  int priority = 1;

  static Schema declare();
  static const Traits traits;
};

}  // namespace gridwright
