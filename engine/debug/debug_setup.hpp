#pragma once

#include "engine/debug/breakpoints.hpp"

namespace gridwright {

/// Of each, in a saved play. Every watch replays the play when it is opened.
inline constexpr std::size_t kMostSavedBreakpoints = 1000;

/// The breakpoints and watches that are saved with a play.
struct DebugSetup {
  std::vector<Breakpoint> breakpoints;
  std::vector<Probe> watches;

  bool is_empty() const { return breakpoints.empty() && watches.empty(); }
};

/// As the keys `breakpoints` and `watches` of a saved play, whose first state is `start`.
void write_debug_setup(const DebugSetup& setup, const State& start, Value& document);
/// Names of components and systems are taken as they are, since a level's edits may leave wrong ones in a debugger.
Result<DebugSetup> read_debug_setup(const Value& document, const State& start);

}  // namespace gridwright
