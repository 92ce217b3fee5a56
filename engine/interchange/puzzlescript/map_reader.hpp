#pragma once

#include <span>

#include "engine/interchange/puzzlescript/game.hpp"
#include "engine/language/game_text.hpp"

namespace gridwright::puzzlescript {

inline constexpr std::size_t kMostMaps = 10'000;
inline constexpr std::size_t kMostMapCells = std::size_t{kLargestSide} * kLargestSide;  ///< In all of a game's maps.
inline constexpr std::size_t kMostStacked = 1'000'000;  ///< Objects, with cells that are alike counted once.

/// What follows the LEVELS heading.
struct MapSection {
  std::vector<Entry> entries{};
  std::vector<Board> boards{};  ///< One for each entry that is a map.
  std::vector<Error> warnings{};
  std::vector<Error> slips{};  ///< The errors that the original plays on after.
};

/// `lines` are the whole file's.
Result<MapSection> read_maps(std::span<const std::string_view> lines, const language::GameText& text);

}  // namespace gridwright::puzzlescript
