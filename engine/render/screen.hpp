#pragma once

#include <optional>

#include "engine/rules/state.hpp"

namespace gridwright {

/// The cells that a player sees. The last screen of a row or a column may reach past the board.
struct Screen {
  Cell corner;
  Size size;

  bool contains(Cell cell) const { return size.contains(Cell{} + (cell - corner)); }
  friend bool operator==(Screen, Screen) = default;
};

/// What the rules' `flickscreen` or `zoomscreen` shows of a state, or nothing if they have neither. It follows the
/// first player, column by column. With no player it is `last`, the screen shown before, or else the top left one.
std::optional<Screen> screen_of(const State& state, std::optional<Screen> last = {});

}  // namespace gridwright
