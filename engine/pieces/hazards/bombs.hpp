#pragma once

#include <vector>

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

struct Bomb {
  int radius = 1;
  int fuse = 3;
  int amount = 5;

  static Schema declare();
  static const Traits traits;
};

struct Lit {
  static Schema declare();
};

struct Breakable {
  static Schema declare();
  static const Traits traits;
};

/// Replaces `cells` with those that a bomb's blast would reach now: its own, then four arms, each of which ends on the
/// first solid cell. None if it is off the board.
void blast_of(const State& state, Entity bomb, std::vector<Cell>& cells);

/// Does nothing to what is no bomb, or is lit already. `cause` may be no entity.
void light_bomb(Turn& turn, Entity cause, Entity bomb);

}  // namespace gridwright
