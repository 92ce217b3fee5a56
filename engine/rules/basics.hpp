#pragma once

#include "engine/ecs/world.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// The player. Of several, the first acts.
struct Agent {
  static Schema declare();
  static const Traits traits;
};

/// Nothing walks into its cell.
struct Blocking {
  static Schema declare();
  static const Traits traits;
};

/// Has a body: it stops pushed boxes and goes through portals.
struct Collidable {
  static Schema declare();
  static const Traits traits;
};

/// The agent pushes it into a free cell.
struct Pushable {
  static Schema declare();
  static const Traits traits;
};

/// A goal for the agent, or for boxes.
struct Exit {
  static Schema declare();
  static const Traits traits;
};

/// Overrides entity order: lower ranks go first.
struct Order {
  int rank = 0;

  static Schema declare();
};

/// @cond internal
void add_basics(Ruleset& rules);
/// @endcond

}  // namespace gridwright
