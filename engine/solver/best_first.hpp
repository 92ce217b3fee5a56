#pragma once

#include <atomic>

#include "engine/solver/bare_slots.hpp"
#include "engine/solver/best_win.hpp"
#include "engine/solver/solver.hpp"

namespace gridwright {

/// What a search has of the machine, when it runs beside others. A proof, if it gets one, does not depend on this.
struct ResourceShare {
  std::uint64_t memory_bytes = 0;
  std::atomic<int>* spare_threads = nullptr;  ///< It takes from these, and gives them back.
  std::optional<std::uint64_t> max_work{};    ///< As in `solve_within`.
};

/// Why another search has to take over.
enum class Setback {
  none,
  in_doubt,  ///< What was left out may have made a difference, or a win did not replay.
  too_deep,  ///< States lie more actions away than the store can say.
};

struct Attempt {
  Solution solution{};  ///< Never solved: it has a lower bound, which the best win may meet.
  Setback setback = Setback::none;
};

/// A* over the step function, with whatever shortcuts the level's declarations allow, for wins that beat `best`. The
/// game must still be playing.
Attempt search_best_first(const State& start, const SolveOptions& options, const ResourceShare& share, Detail detail,
                          BestWin& best);

/// `solve`, within a share.
Solution solve(const State& start, const SolveOptions& options, const ResourceShare& share);

}  // namespace gridwright
