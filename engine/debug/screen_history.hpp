#pragma once

#include "engine/debug/timeline.hpp"
#include "engine/render/screen.hpp"

namespace gridwright {

/// The screen at the end of a turn, which must exist. Where no player is left, it is the last that had one.
std::optional<Screen> screen_after(const Recording& recording, std::size_t branch, int turn);
/// The same for a replay that has just played a turn, given the screen of the turn before.
std::optional<Screen> screen_after(Replay& replay, std::optional<Screen> before);

/// The screen at a timeline's cursor. Playing on without a player costs no replay from where the last one was.
class ScreenHistory {
 public:
  std::optional<Screen> at(const Timeline& timeline);

 private:
  std::optional<Screen> without_player(const Recording& recording, std::size_t branch, int turn);

  std::pair<std::uint64_t, std::uint64_t> source_{};  ///< The recording's identity and the timeline's revision.
  std::optional<Screen> current_;
  /// The last end of a turn that was looked up, by the branch that owns it.
  std::size_t branch_ = 0;
  int turn_ = 0;
  std::optional<Screen> kept_;
};

}  // namespace gridwright
