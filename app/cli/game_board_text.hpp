#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/language/program.hpp"
#include "engine/rules/state.hpp"

namespace gridwright::cli {

/// Prints the states of one play of a PuzzleScript game in the characters of its legend. Objects that no character
/// has, such as shadows, show only where there is nothing else. What the legend cannot spell gets a spare letter.
class GameBoardPrinter {
 public:
  /// The program must be of a game's text.
  explicit GameBoardPrinter(const language::Program& program);

  /// With a key to the spare letters, and no line end after the last line.
  std::string text(const State& state);

 private:
  using Objects = std::set<std::string>;

  /// What a character for the cell must stand for.
  Objects shown_at(const State& state, Cell cell, const std::vector<Entity>& players) const;
  bool is_background(const std::string& object) const;
  std::string spare_letter(const Objects& objects);

  std::map<std::string, int> layers_;
  std::string background_;
  std::map<Objects, std::string> characters_;  ///< As the file spells them.
  std::map<Objects, std::string> spares_;
  Objects spelt_;                ///< Those that some character has.
  std::set<std::string> taken_;  ///< Characters, in lower case.
};

}  // namespace gridwright::cli
