#pragma once

#include <vector>

#include "engine/debug/timeline.hpp"
#include "engine/play/game_keys.hpp"

namespace gridwright::editor {

/// PuzzleScript's undo and restart as moves of a timeline's cursor, so that they are not among the play's actions.
class GameKeys {
 public:
  /// To before the last key that made the board what it is, or to where it was before a restart.
  void undo(Timeline& timeline);
  void note_restart(const Timeline& timeline) {
    restarts_.push_back({timeline.cursor().branch, timeline.cursor().turn});
  }
  void forget_restarts() { restarts_.clear(); }

 private:
  std::vector<Point> restarts_;
};

/// Whether the actions up to the cursor are all a player's moves: no tick, undo or restart.
bool is_plain_play(const Timeline& timeline);

}  // namespace gridwright::editor
