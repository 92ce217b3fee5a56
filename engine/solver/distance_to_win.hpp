#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "engine/rules/state.hpp"

namespace gridwright {

/// How far a state seems to be from a win, walls aside. It is no bound: it only orders states.
struct WinDistance {
  std::size_t lacking = 0;  ///< The things that the objective still lacks.
  std::int64_t cells = 0;   ///< How far those are from where they are wanted.

  friend auto operator<=>(const WinDistance&, const WinDistance&) = default;
};

/// Measures a body from its nearest exit, and anything else from the player.
class DistanceToWin {
 public:
  explicit DistanceToWin(const World& start);

  WinDistance of(const State& state, Cell player);
  std::uint64_t bytes() const { return to_exit_.size() * sizeof(int); }

 private:
  int to_exit(Cell cell);

  Size size_;
  std::vector<Cell> exits_;
  std::vector<int> to_exit_;
};

/// For a state of bare slots: measures each piece that a `win` line wants elsewhere from the nearest such place, and
/// the player from the nearest such piece.
WinDistance distance_in_slots(const State& state);

}  // namespace gridwright
