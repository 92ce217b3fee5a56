#pragma once

#include <deque>
#include <unordered_map>

#include "engine/base/mutex.hpp"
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

/// A board to go back to.
struct SavedBoard {
  struct Piece {
    Entity entity;
    std::vector<std::pair<const Schema*, Row>> rows;
  };

  std::string bytes;            ///< Equal for equal boards. They are all that pieces in slots need.
  std::vector<Piece> pieces{};  ///< Of entities.
};

SavedBoard save_entities(const State& state);
/// Through the journal. The turn count and the score stay.
void restore_entities(State& state, const SavedBoard& board);

/// The boards that one game can restart from. All its states and threads share them.
class Checkpoints {
 public:
  /// The first board is the level's, as it was drawn. An equal board gets the same number.
  int add(SavedBoard board);
  /// The one that a state restarts from. It lasts as long as this does.
  const SavedBoard& of(const State& state);
  const SavedBoard& operator[](int number);

 private:
  Mutex mutex_;
  std::unordered_map<std::string_view, int> numbers_;
  std::deque<SavedBoard> boards_;
  std::size_t bytes_ = 0;
};

/// An entry of PuzzleScript's undo stack, which states share. The one at the bottom has no board.
struct PastBoard {
  SavedBoard board;
  std::shared_ptr<const PastBoard> below;

  PastBoard() = default;
  PastBoard(SavedBoard saved, std::shared_ptr<const PastBoard> rest)
      : board(std::move(saved)), below(std::move(rest)) {}
  PastBoard(const PastBoard&) = delete;
  PastBoard& operator=(const PastBoard&) = delete;
  ~PastBoard();
};

/// Whether the journal's writes from `first` on have left the pieces that rules can see other than they were.
bool has_board_changed(World& world, std::size_t first);

}  // namespace gridwright::language
