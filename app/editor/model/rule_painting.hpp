#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/editor/model/document.hpp"
#include "engine/rules/facing.hpp"

namespace gridwright::editor {

/// What a painted piece is about to do, or that it must not be there. Arrows are relative to the row, so that they turn
/// with it.
enum class PaintedMark { none, absent, stationary, forward, back, to_left, to_right, action };

struct PaintedPiece {
  std::string name;
  PaintedMark mark = PaintedMark::none;
  std::string action{};  ///< With PaintedMark::action.

  bool operator==(const PaintedPiece&) const = default;
};

using PaintedCell = std::vector<PaintedPiece>;

/// A rule as a picture: a row of cells before, and the same row after.
struct RulePainting {
  static constexpr std::size_t kMostCells = 6;
  static constexpr std::size_t kMostInACell = 9;

  std::vector<PaintedCell> before;
  std::vector<PaintedCell> after;     ///< As long as `before`.
  std::optional<Facing> direction{};  ///< The only way that the row may run.
  bool is_late = false;
  std::vector<std::string> commands{};  ///< Such as "again".
  std::string message{};

  /// The way that the row is drawn.
  Facing drawn_direction() const { return direction.value_or(Facing::right); }
  /// A late rule has no intents. They are kept, in case it is made early again.
  PaintedMark mark_in_force(const PaintedPiece& piece) const {
    return is_late && piece.mark != PaintedMark::absent ? PaintedMark::none : piece.mark;
  }
  /// Whether it would neither change anything nor give a command.
  bool is_idle() const;
  /// Whether a command throws away whatever the row after would do.
  bool is_taken_back() const;
};

/// The mark of an arrow that points one way in a row that runs another.
PaintedMark arrow_mark(Facing arrow, Facing row);
/// The reverse. Nothing for a mark that is no arrow.
std::optional<Facing> arrow_of(PaintedMark mark, Facing row);

/// What rules call whoever is played: "agent", or in a PuzzleScript game "player".
std::string player_name(const Document& document);
/// The selected pieces, if they lie in a short row or column. Otherwise the agent, moving towards an empty cell.
RulePainting first_painting(const Document& document);

/// The rule as text, for a level with these actions. PuzzleScript's names are never in quotes.
std::string painted_line(const RulePainting& painting, const ActionTable& actions, bool is_puzzlescript = false);

}  // namespace gridwright::editor
