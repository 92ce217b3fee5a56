#pragma once

#include <span>

#include "engine/ecs/world.hpp"
#include "engine/mechanisms/simultaneous_moves.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// One piece's part in a move of several. One that stands still has its own cell as `to`.
struct JointMove {
  Entity piece;
  Cell to;
  Offset direction;
  int priority = 0;  ///< The lower wins a contest, then the earlier in the list.
  MoveVerdict verdict = MoveVerdict::moves;

  bool goes() const { return verdict == MoveVerdict::moves; }
};

/// Gives each move its verdict, and changes nothing else. The pieces are judged only against each other, so the caller
/// must have tested each against the rest of the board.
void judge_together(const World& world, std::span<JointMove> moves);

/// Tells an observer why another piece has stopped this one, if it has.
void note_stopped(const Turn& turn, const JointMove& move);

}  // namespace gridwright
