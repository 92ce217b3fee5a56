#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/level.hpp"

namespace gridwright {

/// In all the move lists of a file, which are played to see whether they win.
inline constexpr std::size_t kMostSokobanMoves = 20'000'000;

/// Every board in Sokoban text (XSB, SOK, Boxoban), which may be none. The text is UTF-8 with "\n" line ends.
/// A level gets its title, its author as the message, and the shortest of its move lists that wins.
Result<std::vector<Level>> parse_sokoban(std::string_view text);

/// The level for a board's rows, which are in the usual symbols with spaces for floor.
Result<Level> sokoban_level(std::vector<std::string> rows, const std::string& title, const std::string& author);

}  // namespace gridwright
