#pragma once

#include "engine/mechanisms/arguments.hpp"

namespace gridwright {

/// How `run_flight` ended.
struct FlightResult {
  int passes = 0;
  bool completed = false;  ///< Nothing is in the air any more.
};

/// Calls `before_pass(n)` and `advance_pass(n)` while `active()`, at most `max_passes` times, which is invalid below 1.
/// Reaching the limit lands nothing.
template <class Active, class AdvancePass, class BeforePass = AlwaysTrue>
[[nodiscard]] FlightResult run_flight(int max_passes, Active&& active, AdvancePass&& advance_pass,
                                      BeforePass&& before_pass = {}) {
  require_argument(max_passes >= 1, "a flight needs a limit of at least one pass");
  int passes = 0;
  for (; active() && passes < max_passes; ++passes) {
    before_pass(passes);
    advance_pass(passes);
  }
  return {passes, !active()};
}

}  // namespace gridwright
