#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "app/editor/model/game_keys.hpp"
#include "app/editor/model/play_clock.hpp"
#include "app/editor/model/round_show.hpp"
#include "engine/debug/compare.hpp"
#include "engine/debug/debugger.hpp"
#include "engine/debug/table_view.hpp"
#include "engine/debug/why_not_at.hpp"
#include "engine/level/traits.hpp"
#include "engine/play/level_uses.hpp"

namespace gridwright::editor {

/// A level being played and debugged in the editor. It works on its own copy, and so never changes the document.
class PlaySession {
 public:
  /// `level_revision` is that of the document whose level the timeline plays.
  PlaySession(Timeline timeline, std::uint64_t level_revision);

  Debugger& debugger() { return debugger_; }
  Timeline& timeline() { return debugger_.timeline(); }
  const Timeline& timeline() const { return debugger_.timeline(); }
  const Recording& recording() const { return timeline().recording(); }
  const Level& level() const { return recording().level(); }
  const State& state() const { return timeline().state(); }
  /// The state, but before the first action with its machines as they will stand once settled, and in a
  /// PuzzleScript game each `again` round in its turn.
  const State& drawn_state();
  /// Changes whenever that does.
  std::uint64_t drawn_revision() const { return is_showing_rounds() ? rounds_.revision() : revision(); }
  bool is_showing_rounds() const { return rounds_.is_on(timeline()); }
  const State& start() const { return recording().start(); }
  /// Changes whenever the state does.
  std::uint64_t revision() const { return timeline().revision(); }

  /// Each of these also stops a playback.
  void act(Action action);
  /// In real time it also goes back over the ticks since the player's last action. This and `restart` are
  /// PuzzleScript's keys in a level that plays as one of its games.
  void take_back();
  /// Stays on the branch, so that it can be played or run through again.
  void go_to_start();
  /// Goes back to the last turn in which a rule made a checkpoint, or else to the start.
  void restart();
  void go_to(Point point);
  Result<Done> what_if(const Edit& edit);

  /// Plays the actions from the start, on a branch of this name unless one has them already.
  void play_back(const std::vector<Action>& actions, const std::string& name);
  bool is_playing_back() const { return debugger_.is_playing(); }
  /// Whether the next frame will differ without any input.
  bool is_moving() {
    return is_playing_back() || is_ticking() || is_showing_rounds() || debugger_.animation().is_busy();
  }
  /// `may_tick` is false while the player cannot act, as under a dialog.
  void advance(double now, bool may_tick = true);

  /// The seconds from one `wait` to the next, in a game whose rules set `realtime_interval`.
  std::optional<double> tick_seconds() const;
  /// Time passes at the end of a branch, and wherever the player's own last action has led.
  bool is_ticking() const;

  std::uint64_t level_revision() const { return level_revision_; }
  /// Replays every branch on the level, if it is of another revision. An invalid level changes nothing.
  Result<Debugger::LevelChange> change_level(const Level& level, std::uint64_t revision);
  /// Where the last change of level first made a difference.
  std::optional<Point> first_difference() const { return first_difference_; }

  /// Whether it has bookmarks or branches, and differs from what was last saved or opened.
  bool has_unsaved_work() const;
  void mark_saved() { saved_ = saved_form(); }

  /// The marked entity, else the agent or the first player, else the game.
  Entity subject() const;
  /// The state's, but after a cancelled action with only that action's message.
  Readout readout() const;
  /// The cells that the last step wrote to, in reading order.
  const std::vector<Cell>& changed_cells();
  /// From `compared` to the cursor. Empty without it.
  const std::vector<Difference>& differences();

  /// For `why_not_cell` and `why_not_line`. Empty without a cell.
  const CellAnswers& why_not();

  const LevelUses& uses() const { return uses_; }

  /// Whether the debugger's panels and marks are showing. A breakpoint that is hit opens them.
  bool is_debugging() const { return is_debugging_; }
  /// Closing it also stops a playback, and finishes a turn that is under way.
  void set_debugging(bool is_open);

  /// The entity marked on the canvas and in the tables.
  Entity marked;
  /// The field whose history "why" is showing.
  std::optional<History> asked;
  std::optional<Cell> why_not_cell;
  int why_not_line = 0;  ///< 0 for every rule.
  bool is_clock_paused = false;
  std::optional<Point> compared;
  TableQuery table{.components = {"position"}, .hides_scenery = true};

 private:
  Value saved_form() const;

  Debugger debugger_;
  LevelUses uses_;
  bool is_debugging_ = false;
  std::uint64_t hit_revision_ = 0;  ///< At which a hit last opened the debugger.
  Value saved_;
  std::uint64_t level_revision_;
  std::optional<Point> first_difference_;
  /// Only while something moves, so that time spent idle is not charged to the next animation.
  std::optional<double> last_advance_;
  PlayClock clock_;
  GameKeys game_keys_;
  RoundShow rounds_;
  std::uint64_t acted_revision_ = 0;
  CellAnswers answers_;
  std::tuple<std::uint64_t, std::optional<Cell>, int> answers_source_;
  std::optional<State> drawn_state_;
  std::uint64_t drawn_revision_ = 0;
  std::vector<Cell> changed_cells_;
  std::uint64_t changed_cells_revision_ = 0;
  std::vector<Difference> differences_;
  std::pair<std::uint64_t, std::optional<Point>> differences_source_;
};

/// What became of a play's branch on the level as it is being edited.
struct ReplayCheck {
  std::optional<int> first_difference;
  GameStatus ending = GameStatus::playing;
  int last_turn = 0;  ///< On which it ends so.
};

/// A play that waits while its level is edited.
struct ParkedPlay {
  std::unique_ptr<PlaySession> session;
  std::shared_ptr<const Recording> recording{};  ///< A copy for the background to read.
  /// The last to come back. Nothing while the level is the one played, or cannot be played.
  std::optional<ReplayCheck> check{};
  std::uint64_t checked_revision = 0;
};

}  // namespace gridwright::editor
