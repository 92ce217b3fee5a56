#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/solver/expander.hpp"
#include "engine/solver/fess/box_paths.hpp"
#include "engine/solver/fess/move_tree.hpp"

namespace gridwright::fess {

/// Plays macro moves by the step function. A situation's notes are the number of actions so far, then its key.
class MovePlayer final : public Referee {
 public:
  MovePlayer(Board& board, Expander& expander);

  Situation start();
  /// Whether the agent and each box have a tile to themselves.
  bool is_on_floor(const Position& position);
  /// A move ends early if a box goes elsewhere than planned, or the game is won.
  bool play(Move move, Situation& situation) override;
  /// These are of the last move.
  bool has_won() const { return status_ == GameStatus::won; }
  const std::vector<Action>& actions() const { return actions_; }

 private:
  /// A moment of play to go back to.
  struct Mark {
    std::vector<Word> key{};
    std::vector<Action> actions{};
  };

  void go_back_to(const Mark& mark);
  void read_back();
  bool act(Action action);
  bool has_boxes_of(std::uint64_t code);
  std::vector<BoxPaths::Arrival> pushes_of(Move move, const Position& position);
  bool walk_to(Tile tile);
  bool walk_as_planned(Tile tile);
  bool feel_way_to(Tile tile);

  Board* board_;
  Expander* expander_;
  const FloorPlan* plan_;
  BoxPaths paths_;
  SideMasks anywhere_;
  std::array<Action, 4> toward_{};  ///< By side.

  const State* state_ = nullptr;
  GameStatus status_ = GameStatus::playing;
  int actions_before_ = 0;
  std::vector<Action> actions_;
  std::vector<Word> key_;
  Position position_;
  std::vector<TileNumber> found_;
  std::vector<std::uint8_t> ways_;  ///< By tile: the side to leave it by.
  Tiles queue_;
};

}  // namespace gridwright::fess
