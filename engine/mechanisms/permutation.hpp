#pragma once

#include <numeric>
#include <utility>
#include <vector>

#include "engine/mechanisms/arguments.hpp"
#include "engine/mechanisms/random.hpp"

namespace gridwright {

/// 0 to `count` - 1, shuffled. Saved games depend on the result, so it never changes. Invalid below 0.
inline std::vector<int> seeded_permutation(int count, std::uint32_t seed) {
  require_argument(count >= 0, "a permutation's length is negative");
  std::vector<int> entries(static_cast<std::size_t>(count));
  std::iota(entries.begin(), entries.end(), 0);
  Mulberry32 random(seed);
  for (auto left = static_cast<std::uint32_t>(count); left > 1; --left) {
    std::swap(entries[left - 1], entries[random.below(left)]);
  }
  return entries;
}

}  // namespace gridwright
