#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/interchange/mapping.hpp"
#include "engine/level/level.hpp"

namespace gridwright {

/// In all the move lists of a file, which are played to see whether they win.
inline constexpr std::size_t kMostSokobanMoves = 20'000'000;

/// A board as a Sokoban file gives it.
struct SokobanPuzzle {
  std::string place;              ///< In its file, for messages.
  std::vector<std::string> rows;  ///< In the usual symbols, with spaces for floor.
  std::string title{};
  std::string author{};
  std::string variant{};  ///< The game that the file says it is for, if it says.
  std::vector<std::string> move_lists{};
  /// The last of the move lists above, if it stands where this board's title would. A title may be "Dull" or "L2".
  std::string moves_or_title{};
};

/// Every board in Sokoban text (XSB, SOK, Boxoban), which may be none. The text is UTF-8 with "\n" line ends.
Result<std::vector<SokobanPuzzle>> scan_sokoban(std::string_view text);

/// A level gets its title, its author as the message, and the shortest of its move lists that wins.
/// Boards that are not made of squares are left out with a note, or refused if there are no others.
Result<std::vector<Level>> sokoban_levels(std::vector<SokobanPuzzle> puzzles, ImportReport& report);

}  // namespace gridwright
