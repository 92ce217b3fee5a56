#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/level/traits.hpp"
#include "engine/play/reducer.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {

/// A player's play of one level, with undo and restart as in the editor. The same inputs always give the same play.
class Playthrough {
 public:
  static constexpr std::string_view kTick = ":tick";
  static constexpr std::string_view kUndo = ":undo";
  static constexpr std::string_view kRestart = ":restart";

  /// From `Reducer::init`.
  explicit Playthrough(Play start);

  // Each of these four tells whether the play changed.
  /// Not if the game has ended, the action is not on offer, or its turn is cancelled or taken back.
  bool step(Action action);
  /// Time passes, if the game runs on a clock.
  bool tick();
  /// Takes back a move or a restart, with the ticks since, and in a PuzzleScript game the keys that changed nothing.
  bool undo();
  /// From the last checkpoint, or else the start.
  bool restart();
  /// One of them by name: an action's, kTick, kUndo or kRestart. Fails for a name that the level lacks.
  Result<bool> apply(std::string_view input);

  const State& start() const { return *start_; }
  const State& state() const { return state_; }
  /// Those that stand: they lead from `start` to `state` through the step function. It costs what their number does.
  std::vector<Action> actions() const;
  int actions_used() const { return static_cast<int>(entries_.back().actions_used); }
  /// Whether those are all a player's moves, and so can be held against the minimum.
  bool is_plain() const { return entries_.back().is_plain; }
  /// Of a plain win in a level with thresholds.
  std::optional<int> stars() const;
  bool can_undo() const;
  /// What `apply` needs to make this play again, with all that can be undone. They last as long as the play.
  std::vector<std::string_view> inputs() const;
  /// The state's, but after a cancelled action with only that action's message.
  Readout readout() const;

  /// Whether the latest input that did anything ran a turn, even one that was cancelled or taken back.
  bool has_latest_turn() const { return latest_.has_value(); }
  void forget_latest_turn();
  /// Of that turn. Its `loop` is empty.
  const StepOutcome& outcome() const { return outcome_; }
  /// Plays that turn over again for an observer, who sees `journal()` grow. So a step that nobody watches costs little.
  void observe_latest_turn(TurnObserver& observer);
  /// That turn's writes are those from `first_write()` on.
  const Journal& journal() const { return journal_; }
  std::size_t first_write() const { return latest_ && !outcome_.failed() ? recent_.back().writes : journal_.size(); }

 private:
  static constexpr std::uint32_t kNone = 0xFFFFFFFF;

  /// The start, a turn or a restart. Undo pops them.
  struct Entry {
    std::uint64_t board = 0;       ///< A hash, where PuzzleScript's undo compares boards.
    std::uint32_t from = 0;        ///< The entry that a turn was played on, or that a restart went back to.
    std::uint32_t checkpoint = 0;  ///< Where a restart would go back to.
    std::uint32_t actions_used = 0;
    /// The entry before the last key that changed the board, and the last such with another board than that one's.
    std::uint32_t before_key = kNone;
    std::uint32_t before_other_key = kNone;
    std::optional<Action> action{};
    bool is_plain = true;
  };
  /// How to take back one of the last entries without playing it again.
  struct Recent {
    std::size_t writes = 0;
    std::shared_ptr<const language::PastBoard> past;
  };

  std::uint32_t top() const { return static_cast<std::uint32_t>(entries_.size() - 1); }
  /// A restart stands for the entry that it went back to.
  std::uint32_t resolved(std::uint32_t entry) const { return entries_[entry].action ? entry : entries_[entry].from; }
  bool takes_keys_as_turns() const;
  std::uint32_t undo_target() const;
  bool play(Action action);
  void push(Entry entry, bool is_key);
  StepOutcome run(Action action, TurnObserver* observer);
  void roll_back();
  void keep_snapshot(std::uint32_t entry);
  void rebuild(std::uint32_t entry);

  std::shared_ptr<const State> start_;
  std::optional<StarThresholds> thresholds_;
  bool compares_boards_;
  std::uint32_t snapshot_interval_;
  State state_;
  std::vector<Entry> entries_{Entry{}};
  std::map<std::uint32_t, std::shared_ptr<const State>> snapshots_;  ///< By entry.
  Journal journal_;
  std::vector<Recent> recent_;
  std::optional<Action> latest_;
  StepOutcome outcome_;
};

}  // namespace gridwright
