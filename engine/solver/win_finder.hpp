#pragma once

#include <cstdint>
#include <vector>

#include "engine/solver/deadline.hpp"

namespace gridwright {

/// A search for any win, which proves nothing. Its owner runs it in slices, beside others. What it has found after so
/// many slices does not depend on the clock.
class WinFinder {
 public:
  virtual ~WinFinder() = default;

  /// Runs one slice of about a millisecond, or less at the deadline. Returns the work done, counted and not timed, in
  /// units of about a microsecond.
  virtual std::uint64_t advance(const Deadline& deadline) = 0;
  /// Whether it has a win, or nothing left to try.
  virtual bool is_finished() const = 0;
  /// From the start. Empty if it has none.
  virtual const std::vector<Action>& win() const = 0;
  virtual std::uint64_t bytes() const = 0;
};

}  // namespace gridwright
