#pragma once

#include <cstddef>
#include <limits>

namespace gridwright {

/// A moment in a recording.
struct Point {
  static constexpr std::size_t kWholeTurn = std::numeric_limits<std::size_t>::max();

  std::size_t branch = 0;
  int turn = 0;                      ///< 1 for the first action, whatever count the level starts with.
  std::size_t systems = kWholeTurn;  ///< How many of that turn's systems have run.

  bool is_mid_turn() const { return systems != kWholeTurn; }
  friend bool operator==(Point, Point) = default;
};

/// In time, whatever their branches.
constexpr bool is_earlier(Point a, Point b) { return a.turn != b.turn ? a.turn < b.turn : a.systems < b.systems; }

enum class Heading { forwards, backwards };

}  // namespace gridwright
