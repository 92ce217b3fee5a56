#pragma once

#include <map>
#include <memory>

#include "app/editor/jobs/search_settings.hpp"
#include "app/editor/model/document.hpp"
#include "engine/solver/solver.hpp"

namespace gridwright::editor {

class Toolbox;

/// One stretch of the agent's way across the board.
struct Leg {
  Cell from;
  Cell to;
  bool is_jump = false;  ///< Through a portal, round an edge or off a pad.
};

struct Trail {
  std::vector<Leg> legs;
  std::vector<Cell> pauses;  ///< Where the agent waits, picks up or uses a key.
};

struct Proof {
  Solution solution;
  Trail trail;                  ///< Of its best win.
  ActionTable actions{};        ///< Of the level as it was searched, since a proof stays on show after an edit.
  bool is_provisional = false;  ///< Its win was only replayed, and no search has started from it.
};

/// What searches have found out about one tab's level. Results are filed under a game: a number that levels share
/// when they differ only in name, message, stars or stored solution, and that undo brings back.
class Findings {
 public:
  /// Both must outlive it.
  Findings(const Document& document, const SearchSettings& settings) : document_(&document), settings_(&settings) {}

  /// Turns to the level on the canvas: the document's, or what the stroke in progress would leave.
  void follow(const Toolbox& toolbox, double now);
  /// The level last followed, with the last rules that compiled, and its game.
  const Level& level() const { return level_; }
  std::uint64_t game() const { return game_; }
  /// Whether a result for that game is true of the canvas, and of the document too.
  bool is_of_canvas(std::uint64_t game) const { return game == game_ && revision_ == document_->revision(); }
  bool is_of_document(std::uint64_t game) const { return is_of_canvas(game) && !stroke_; }

  /// Whether the document has ever been that game.
  bool has_had(std::uint64_t game) const;

  /// Whether a level is the game last followed.
  bool is_game(const Level& level) const;
  bool is_searched() const;
  /// A search that was cut short adds to what an earlier one found, and never takes from it.
  void file(std::uint64_t game, Result<Proof> result);
  /// What is known of the game last followed, hidden or not. It is for searches to start from, not for showing.
  const Solution* known() const;
  /// Actions that may win it: its stored solution, and its best win or else the last of an earlier game.
  std::vector<std::vector<Action>> likely_wins() const;

  /// While verdicts are hidden, the three below are null unless the designer has asked for this game's.
  bool is_hidden() const;
  void reveal() { revealed_ = game_; }
  void conceal() { revealed_ = 0; }
  /// Of the level on the canvas. An error if it cannot be played.
  const Result<Proof>* result() const;
  /// Of the document's level.
  const Proof* proof() const;
  /// The last result before the level changed, for the window to fade out. It is no longer true.
  const Result<Proof>* outdated() const;
  double outdated_since() const { return outdated_since_; }

 private:
  std::uint64_t game_for(const Level& level, bool is_stroke);

  const Document* document_;
  const SearchSettings* settings_;
  std::uint64_t revision_ = 0;
  std::optional<std::uint64_t> stroke_;  ///< The revision of the toolbox's preview.
  Level level_;
  std::uint64_t game_ = 0;
  std::uint64_t revealed_ = 0;
  std::map<std::uint64_t, std::uint64_t> games_;  ///< By the document's revision.
  std::map<std::uint64_t, Result<Proof>> results_;
  std::vector<Action> last_win_;
  std::optional<Result<Proof>> outdated_;
  double outdated_since_ = 0;
};

}  // namespace gridwright::editor
