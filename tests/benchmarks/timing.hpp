#pragma once

#include <algorithm>
#include <array>
#include <chrono>

#include "engine/rules/action.hpp"

namespace gridwright {

/// A fixed mix of all the actions.
inline Action action_at(int step) {
  return kActions[static_cast<std::size_t>(step * step / 3 + step) % kActions.size()];
}

template <class Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The best times of two pieces of work, done by turns so that both meet the same machine.
template <class First, class Second>
std::array<double, 2> best_seconds(int rounds, First first, Second second) {
  std::array<double, 2> best{1e9, 1e9};
  for (int round = 0; round < rounds; ++round)
    best = {std::min(best[0], seconds_for(first)), std::min(best[1], seconds_for(second))};
  return best;
}

}  // namespace gridwright
