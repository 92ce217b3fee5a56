#pragma once

#include <optional>
#include <vector>

#include "engine/playtest/replay.hpp"
#include "engine/playtest/report.hpp"
#include "engine/playtest/winnability.hpp"

namespace gridwright::playtest {

/// The start of an attempt, which counts as a restart, or a change to its play.
struct Step {
  Effect effect = Effect::restart;
  Action action = Action::wait;
  GameStatus status = GameStatus::playing;
  Winnability::Node node = 0;
  std::optional<Cell> cell{};  ///< The player's, or where they last were.
  Moment moment{};

  bool goes_forward() const { return effect == Effect::move || effect == Effect::tick; }
};

struct Trace {
  AttemptReport report{};  ///< Without what takes a search.
  std::vector<Step> steps{};
};

/// Replays an attempt, and adds its states to `states` unless that is null. It stops early if it is cancelled.
Result<Trace> trace_attempt(Play start, const SharedAttempt& attempt, Winnability* states,
                            const SearchMonitor* monitor);

/// The nodes of each run of moves and ticks, after the one that it started from. A new state that undo or restart led
/// to is a line too: PuzzleScript's undo keeps the later checkpoint.
std::vector<std::vector<Winnability::Node>> lines_of(const Trace& trace);

}  // namespace gridwright::playtest
