#include "engine/solver/memory_limit.hpp"

#include <algorithm>

#include "engine/platform/memory.hpp"

namespace gridwright {

std::uint64_t default_memory_bytes() {
  static const std::uint64_t bytes = usable_memory_bytes() / 3;
  return bytes;
}

Solution after_second_attempt(const Solution& first, Solution second) {
  if (second.limit != Limit::time && second.limit != Limit::cancelled) return second;
  if (first.is_solvable() && (!second.is_solvable() || first.best_win().size() < second.best_found.size()))
    second.best_found = first.best_win();
  second.lower_bound = std::max(second.lower_bound, first.lower_bound);
  if (!second.is_solvable() || second.lower_bound < std::ssize(second.best_found)) return second;
  return {.verdict = Verdict::solved,
          .actions = std::move(second.best_found),
          .states = second.states,
          .memory_bytes = second.memory_bytes,
          .seconds = second.seconds};
}

}  // namespace gridwright
