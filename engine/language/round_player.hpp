#pragma once

#include "engine/language/entity_pieces.hpp"
#include "engine/language/groups.hpp"
#include "engine/language/slot_pieces.hpp"

namespace gridwright::language {

/// Plays a program's part of a turn, on EntityPieces or SlotPieces. Each step is one system, and it lasts from one to
/// the next in the Turn's cache.
template <class Pieces>
class RoundPlayer {
 public:
  /// Gives the players their intents, and makes the Turn's own the round's `player`.
  static void begin_round(Turn& turn);
  void run_early_rules();
  void sweep();
  /// Once all that can has moved.
  void finish_moving();
  void run_late_rules();
  void obey_commands();
  void announce();

  Pieces& pieces() { return groups_.pieces; }

 private:
  /// Why a round is played.
  enum class Cause {
    input,
    again,
    trial,       ///< To see whether an `again` round is due, which PuzzleScript's random numbers can tell.
    start_turn,  ///< Of the level, or of the restart key.
    restart,     ///< The start turn of a rule's restart.
  };

  Turn& turn() const { return *groups_.pieces.round.turn; }
  const Program& program() const { return *groups_.pieces.round.program; }
  const Commands& commands() const { return groups_.queue.commands; }
  void give_intents(Turn& turn);
  void begin_action();
  bool skips_known_ending();
  void go_on(Cause cause);
  void end_action();
  void take_back();
  void cancel(int line);
  void end_trial();
  void judge(bool has_win);
  void go_again(bool has_changed);
  void set_checkpoint();
  void restart(Cause cause);
  void end_restart();
  void push(SavedBoard board);
  void undo();

  GroupRunner<Pieces> groups_;
  typename Pieces::Moment start_;  ///< Of the round.
  Action action_ = Action::wait;
  Cause cause_ = Cause::input;
  bool is_tick_ = false;
  bool is_restarting_ = false;  ///< The round is a restart's start turn.
  bool was_forbidden_ = false;
  bool is_retry_ = false;
  bool is_unsure_ = false;  ///< The round is due only if something that a search has left out has changed.
  int ticks_ = 0;
  Symbol message_;
  // Only while the state has a `past`.
  std::shared_ptr<const PastBoard> past_;
  SavedBoard before_;                         ///< The round.
  std::optional<SavedBoard> before_restart_;  ///< The input that has led to a rule's restart.
};

extern template class RoundPlayer<EntityPieces>;
extern template class RoundPlayer<SlotPieces>;

/// Calls `use(RoundPlayer&)` with the one that is playing the round, if any is.
template <class Use>
void with_player(Turn& turn, Use use) {
  void* player = turn.rounds().player;
  if (turn.state().setup().slot_rules != nullptr) {
    use(*static_cast<RoundPlayer<SlotPieces>*>(player));
  } else if (player != nullptr) {
    use(*static_cast<RoundPlayer<EntityPieces>*>(player));
  }
}

/// For an observer, while a rule is tried. It has the intents, and its index may be behind.
inline Round& round_of(Turn& turn) {
  Round* round = nullptr;
  with_player(turn, [&](auto& player) { round = &player.pieces().round; });
  return *round;
}

}  // namespace gridwright::language
