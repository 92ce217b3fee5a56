#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "app/cli/game_board_text.hpp"
#include "engine/level/catalog.hpp"
#include "engine/play/level_uses.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright::cli {

/// Prints the states of one play. In a level with rules, each of its own kinds has a letter, which it keeps for as long
/// as no built-in piece on the board needs it.
class BoardPrinter {
 public:
  explicit BoardPrinter(const Catalog& catalog);

  /// One character for each cell, Sokoban's where it has one, and a key to the letters. No line end after the last row.
  std::string text(const State& state);

 private:
  char letter_for(const std::string& kind, const std::string& taken);

  std::optional<GameBoardPrinter> game_;
  std::set<std::string> built_in_;
  std::map<std::string, char> letters_;  ///< In lower case. A capital is the same on an exit.
};

/// The turn, score and status, the agent's health and holdings, and the counters.
std::string status_text(const State& state, const LevelUses& uses);

}  // namespace gridwright::cli
