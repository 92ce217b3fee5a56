#pragma once

#include "engine/play/state_bytes.hpp"
#include "engine/solver/solver.hpp"

namespace gridwright::testing {

struct NaiveResult {
  Verdict verdict = Verdict::unknown;
  int minimum = 0;
};

/// Breadth-first search over whole copies of the state, with all the level's actions and none of the solver's
/// shortcuts. It ignores the score, and tells turn counts apart only under a turn limit or `survive_exit`.
NaiveResult naive_search(const State& start, std::size_t max_states);

}  // namespace gridwright::testing
