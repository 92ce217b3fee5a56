#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/interchange/puzzlescript/source_text.hpp"
#include "engine/language/game_text.hpp"

// What the cells of a game's maps hold, and the characters that say so.
namespace gridwright::puzzlescript {

/// Numbers among the game's objects, lowest layer first.
using Objects = std::vector<int>;

/// A board as PuzzleScript would have it: each cell has an object of the background's layer.
struct CellGrid {
  Size size;
  std::vector<Objects> contents{};   ///< Each once, in order of first use.
  std::vector<std::size_t> cells{};  ///< Of those, row by row.

  const Objects& at(Cell cell) const { return contents[cells[size.number(cell)]]; }
  bool operator==(const CellGrid&) const = default;
};

class GameObjects {
 public:
  /// Refuses lines that are not PuzzleScript's.
  static Result<GameObjects> of(std::span<const std::string> lines);

  const language::Script& script() const { return script_; }
  const language::GameText& text() const { return *script_.game; }
  const language::GameObject& operator[](int object) const { return text().objects[static_cast<std::size_t>(object)]; }
  /// -1 for none, as in the next two.
  int find(const std::string& prefab) const;
  int usual_background() const { return background_; }
  int background_in(const Objects& objects) const;
  /// With this background, unless they have one.
  Objects filled(Objects objects, int background) const;
  bool has_several_backgrounds() const;
  /// Refuses a cell that no character could stand for.
  Result<CellGrid> grid_of(const Board& board) const;

 private:
  Result<Objects> objects_of(const Stack& stack) const;

  language::Script script_;
  std::map<std::string, int> numbers_;
  int background_ = -1;
};

/// Whether the character can be given a meaning in a legend, and then used in a map.
bool is_usable_character(std::string_view character);

/// The characters that a game has, and those that it gains. The objects must outlive it.
class MapCharacters {
 public:
  MapCharacters(const GameObjects& objects, const SourceText& source);

  /// Without the background that it leaves out. Empty for one that means nothing.
  const Objects& meaning(std::string_view character) const;
  /// The most used of those that stand for just this, and are not `shunned`.
  std::optional<std::string> find(const Objects& objects, std::string_view shunned = "") const;
  /// A new one, which is `wish` if that is free. Nothing if none is left.
  std::optional<std::string> add(const Objects& objects, const std::string& wish = "");
  /// Their definitions.
  const std::vector<std::string>& new_lines() const { return new_lines_; }

 private:
  void count_uses(const SourceText& source);
  std::string free_character(const Objects& objects);
  std::size_t uses_of(const std::string& spelling) const;

  const GameObjects* objects_;
  std::map<std::string, Objects, std::less<>> meanings_;  ///< By character in lower case, as is the next.
  std::set<std::string> taken_;
  std::map<Objects, std::vector<std::string>> spellings_;
  std::map<std::string, std::size_t, std::less<>> uses_;
  std::vector<std::string> new_lines_;
  std::size_t spares_tried_ = 0;
  bool likes_capitals_ = true;
};

}  // namespace gridwright::puzzlescript
