#pragma once

#include <array>
#include <map>

#include "engine/language/syntax.hpp"

// What a PuzzleScript game's text says beside its rules.
namespace gridwright::language {

enum class Section { prelude, objects, legend, sounds, layers, rules, conditions, levels };
inline constexpr std::size_t kSectionCount = 8;
inline constexpr std::size_t kMostObjects = 1'000;
inline constexpr std::size_t kMostLegendMembers = 1'000'000;  ///< In all lines together, with names written out.

/// What each palette has. "gray" is "grey" too.
inline constexpr auto kColourNames = std::to_array<std::string_view>(
    {"black",     "white",      "grey",      "darkgrey",   "lightgrey", "red",    "darkred",
     "lightred",  "brown",      "darkbrown", "lightbrown", "orange",    "yellow", "green",
     "darkgreen", "lightgreen", "blue",      "lightblue",  "darkblue",  "purple", "pink"});

struct GameObject {
  Name name;  ///< As it was written. Its prefab has it in lower case.
  std::vector<Name> aliases{};
  std::vector<Name> colours{};        ///< In lower case: a palette's name, "transparent" or "#rgb".
  std::vector<std::string> sprite{};  ///< Five rows of five, or none for a square of the first colour.
  int layer = -1;                     ///< From 0.
};

/// A character that a map may use.
struct Glyph {
  std::string character;             ///< In lower case.
  std::vector<std::string> objects;  ///< Their prefabs, lowest layer first.
};

struct GameText {
  std::map<std::string, Name> prelude;  ///< By setting. The value is empty for one that takes none.
  std::vector<GameObject> objects;
  std::vector<Glyph> glyphs;
  std::vector<std::string> names;  ///< All that are taken, in lower case.
  std::string background;          ///< The prefab of `background`, or of its first member.
  /// The line of each section's heading, from 1. 0 for the prelude, and for one that is missing.
  std::array<int, kSectionCount> headings{};
  int open_comments = 0;  ///< At the end of the LEVELS heading's line.

  int heading(Section section) const { return headings[static_cast<std::size_t>(section)]; }
};

/// Whether the lines have enough of PuzzleScript's headings to be a game, if perhaps a broken one.
bool has_game_headings(std::span<const std::string> lines);
bool has_game_headings(std::string_view text);
/// Reads up to and with the LEVELS heading. The lines after that have no tokens.
Script parse_game(std::span<const std::string> lines, Diagnostics& diagnostics);

}  // namespace gridwright::language
