#pragma once

#include "engine/language/groups.hpp"
#include "engine/language/sweeps.hpp"

namespace gridwright::language {

/// Plays a program's part of a turn. Each step is one system, and it lasts from one to the next in the Turn's cache.
class RoundPlayer {
 public:
  static RoundPlayer& of(Turn& turn) { return turn.cache<RoundPlayer>(); }

  /// Gives the players their intents, and makes the Turn's own the round's `player`.
  static void begin_round(Turn& turn);
  void run_early_rules();
  void sweep();
  void keep_agent_to_its_layer();
  void follow_agent();
  void run_late_rules();
  void obey_commands();
  void announce();

  Round& round() { return round_; }

 private:
  void give_intents(Turn& turn);
  void begin_action();
  bool is_player_at(Cell cell, bool wholly) const;
  void give_to_players(Intent intent);
  void finish_moving();
  bool has_player_moved() const;
  void cancel(int line);
  void go_again();

  Round round_;
  GroupRunner groups_;
  Sweeper sweeper_;
  Turn::Moment start_;  ///< Of the round.
  Action action_ = Action::wait;
  bool was_forbidden_ = false;
  bool is_retry_ = false;
  int ticks_ = 0;
  std::optional<Slot> agent_slot_;  ///< While the agent has yet to act on its intent.
  std::vector<Cell> player_cells_;
  Symbol message_;
};

}  // namespace gridwright::language
