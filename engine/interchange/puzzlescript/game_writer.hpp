#pragma once

#include "engine/interchange/puzzlescript/game.hpp"

namespace gridwright::puzzlescript {

struct MapLines;

/// A level of an edited game.
struct EditedMap {
  Level level;                          ///< Only its board and its message count.
  std::optional<std::size_t> origin{};  ///< Which of `Game::levels` it began as. Nothing for a new one.
  std::string comment{};                ///< To be added above its rows.
  /// For one with no origin that comes back: its lines in an earlier text of the game.
  std::shared_ptr<const MapLines> earlier{};
};

/// The game's file with these lines before its maps, and these maps in this order. What has not changed keeps its
/// bytes. A cell that no character stands for gets a new legend line. A cell whose character meant nothing
/// gets what these lines make of it, unless it was edited. Refuses what PuzzleScript cannot hold.
Result<std::string> rewrite_game(const Game& game, const std::vector<std::string>& lines,
                                 const std::vector<EditedMap>& maps, const Catalog& catalog);

/// Why a level of a game could not be written back, such as a piece with fields. Nothing if it can.
std::optional<std::string> why_not_a_map(const Level& level, const Catalog& catalog);
/// The first of a level's settings that would change its play and that a map cannot have.
std::optional<Error> unheld_setting(const Level& level);

/// The text on one line, and such that it cannot end the comment that it is put in.
std::string as_comment(std::string_view text);

}  // namespace gridwright::puzzlescript
