#pragma once

#include <cstdint>

namespace gridwright {

/// The most actions that earn three stars, and two.
struct StarThresholds {
  std::int64_t three = 0;
  std::int64_t two = 0;

  friend bool operator==(StarThresholds, StarThresholds) = default;
};

/// From 1 to 3: any win earns one.
constexpr int stars_for(std::int64_t actions_used, StarThresholds thresholds) {
  if (actions_used <= thresholds.three) return 3;
  return actions_used <= thresholds.two ? 2 : 1;
}

/// 1.34 and 1.85 times the minimum, rounded up.
constexpr StarThresholds suggest_stars(std::int64_t minimum) {
  return {(134 * minimum + 99) / 100, (185 * minimum + 99) / 100};
}

}  // namespace gridwright
