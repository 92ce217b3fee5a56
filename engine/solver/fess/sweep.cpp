#include "engine/solver/fess/sweep.hpp"

namespace gridwright::fess {

Sweep::Sweep(Direction& direction, Referee& referee, const std::vector<Situation>& roots)
    : direction_(&direction), referee_(&referee) {
  for (const Situation& root : roots) tree_.add(direction.board().enter(root.position), root);
}

Node Sweep::step() {
  Board& board = direction_->board();
  board.spend(24);
  if (moves_.empty()) {
    if (waiting() == 0) return kNoNode;
    tree_.read(next_++, situation_);
    board.enter(situation_.position);
    add_steps(board, motion(), situation_.position.boxes, direction_->live_sides(), moves_);
    return kNoNode;
  }
  const Move move = moves_.back();
  moves_.pop_back();
  const Node parent = next_ - 1;
  tree_.read(parent, situation_);
  planned_ = situation_.position;
  planned_.apply(move);
  const std::uint64_t hash = board.enter(planned_);
  if (tree_.find(hash) != kNoNode || direction_->deadlocks().is_plainly_dead(planned_)) return kNoNode;
  tree_.note_try(parent, move);
  if (!referee_->play(move, situation_)) return kNoNode;
  const Position& reached = situation_.position;
  const bool is_as_planned =
      reached.agent == planned_.agent && board.floor().code(reached.boxes) == board.floor().code(planned_.boxes);
  return tree_.add(is_as_planned ? hash : board.enter(reached), situation_, parent, move);
}

}  // namespace gridwright::fess
