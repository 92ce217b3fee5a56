#pragma once

#include <deque>
#include <mutex>
#include <unordered_map>

#include "engine/rules/state.hpp"

namespace gridwright::language {

/// On the game's entity: which board `restart` goes back to, if not the start's.
struct Checkpoint {
  int number = 0;

  static Schema declare();
};

/// On the game's entity: what the rules said in the latest turn.
struct Announcement {
  Symbol text;

  static Schema declare();
};

/// The boards that one game's rules can restart from. All its states and threads share them.
class Checkpoints {
 public:
  /// The first board is the start's. An equal board gets the same number.
  int add(const State& state);
  /// Through the journal. The turn count and the score stay.
  void restore(State& state, int number);

 private:
  struct Piece {
    Entity entity;
    std::vector<std::pair<const Schema*, Row>> rows;
  };

  std::mutex mutex_;
  std::unordered_map<std::string, int> numbers_;
  std::deque<std::vector<Piece>> boards_;
  std::size_t bytes_ = 0;
};

/// Whether the journal's writes from `first` on have left the pieces that rules can see other than they were.
bool has_board_changed(World& world, std::size_t first);

}  // namespace gridwright::language
