#pragma once

#include "engine/mechanisms/arguments.hpp"

namespace gridwright {

/// How many cycles ran, and whether the last needed no other.
struct InterlockRun {
  int cycles = 0;
  bool stabilized = false;
};

/// Lets machinery and its controls answer each other: calls `settle(n)`, then `update(n)`, which says whether another
/// cycle is needed. `max_cycles` is invalid below 1.
template <class Settle, class Update>
[[nodiscard]] InterlockRun run_interlock(int max_cycles, Settle&& settle, Update&& update) {
  require_argument(max_cycles >= 1, "an interlock needs a limit of at least one cycle");
  for (int cycle = 0; cycle < max_cycles; ++cycle) {
    settle(cycle);
    if (!update(cycle)) return {cycle + 1, true};
  }
  return {max_cycles, false};
}

}  // namespace gridwright
