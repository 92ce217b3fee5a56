#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include "engine/base/cell.hpp"

namespace gridwright {

/// Where a ray ended, and why.
template <class Value>
struct RayEnd {
  std::optional<Value> stop{};  ///< What stopped it. Nothing if its cells ran out.
  Cell cell{};                  ///< The last cell visited, if `steps` is not 0.
  std::int64_t steps = 0;
};

/// Draws cells from `next()`, an optional Cell, one at a time, until there is none or `visit(Cell, step)` returns a
/// value in its optional. Steps count from 1. Since no cell is drawn early, `visit` may steer `next`, as a mirror does.
/// Bounding an endless ray is the caller's job.
template <class Next, class Visit>
auto cast_ray(Next&& next, Visit&& visit) {
  RayEnd<typename std::invoke_result_t<Visit&, Cell, std::int64_t>::value_type> end;
  while (!end.stop) {
    const std::optional<Cell> cell = next();
    if (!cell) break;
    end.cell = *cell;
    end.stop = visit(end.cell, ++end.steps);
  }
  return end;
}

/// The cells straight ahead of `at`, for cast_ray.
struct StraightRay {
  Cell at{};
  Offset direction{};
  std::optional<int> length{};  ///< The cells left. Nothing for an endless ray.

  constexpr std::optional<Cell> operator()() {
    if (length && *length <= 0) return std::nullopt;
    if (length) --*length;
    at = at + direction;
    return at;
  }
};

}  // namespace gridwright
