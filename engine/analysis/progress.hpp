#pragma once

#include <atomic>

#include "engine/solver/solver.hpp"

namespace gridwright {

/// How far a task of many searches has got, for another thread to watch.
///
/// Every such task takes SolveOptions. `timeout_seconds` and `max_memory_bytes` are for the whole task, `max_states` is
/// for each search, and `monitor` cancels it. What it proves does not depend on `threads`.
struct Progress {
  std::atomic<const char*> stage = "";  ///< A literal, such as "listing states".
  std::atomic<int> done = 0;
  std::atomic<int> total = 0;  ///< 0 where the stage cannot tell.
};

}  // namespace gridwright
