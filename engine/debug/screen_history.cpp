#include "engine/debug/screen_history.hpp"

#include <algorithm>

namespace gridwright {
namespace {

/// Whether the screen does not depend on an earlier one.
bool sets_screen(const State& state) { return screen_of(state, Screen{}) != Screen{}; }

std::optional<Screen> screen_played_to(Replay& replay, int turn, std::optional<Screen> screen) {
  while (replay.turn() < turn && replay.next()) screen = screen_after(replay, screen);
  return screen;
}

}  // namespace

std::optional<Screen> screen_after(Replay& replay, std::optional<Screen> before) {
  if (sets_screen(replay.state())) return screen_of(replay.state());
  // A player may cross screens in the rounds that `again` adds, before it is lost.
  const std::vector<SystemRun>& runs = replay.record().runs;
  for (std::size_t run = runs.size(); run-- > 1;) {
    const bool starts_round = runs[run].phase == Phase::early && runs[run - 1].phase != Phase::early;
    if (!starts_round || !sets_screen(replay.wind_to(run))) continue;
    before = screen_of(replay.state());
    break;
  }
  return screen_of(replay.wind_to(runs.size()), before);
}

std::optional<Screen> screen_after(const Recording& recording, std::size_t branch, int turn) {
  if (!screen_of(recording.start())) return std::nullopt;
  Replay replay(recording, branch, turn);
  for (int back = 1; replay.turn() > 0 && !sets_screen(replay.state()); back *= 2)
    replay.seek(std::max(0, turn - back));
  return screen_played_to(replay, turn, screen_of(replay.state()));
}

std::optional<Screen> ScreenHistory::at(const Timeline& timeline) {
  const Recording& recording = timeline.recording();
  if (source_.first != recording.identity()) kept_.reset();
  const std::pair source(recording.identity(), timeline.revision());
  if (std::exchange(source_, source) == source) return current_;
  if (sets_screen(timeline.state())) return current_ = screen_of(timeline.state());
  const Point cursor = timeline.cursor();
  return current_ = without_player(recording, cursor.branch, cursor.turn);
}

std::optional<Screen> ScreenHistory::without_player(const Recording& recording, std::size_t branch, int turn) {
  if (kept_ && turn >= turn_ && recording.owner(branch, turn_) == branch_) {
    Replay replay(recording, branch, turn_);
    kept_ = screen_played_to(replay, turn, kept_);
  } else {
    kept_ = screen_after(recording, branch, turn);
  }
  branch_ = recording.owner(branch, turn);
  turn_ = turn;
  // More edits may yet change how that turn ends.
  return recording.takes_edits(branch_) ? std::exchange(kept_, std::nullopt) : kept_;
}

}  // namespace gridwright
