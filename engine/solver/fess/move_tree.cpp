#include "engine/solver/fess/move_tree.hpp"

#include <algorithm>

namespace gridwright::fess {

Node MoveTree::add(std::uint64_t hash, const Situation& situation, Node parent, Move move) {
  if (find(hash) != kNoNode) return kNoNode;
  index_.set(last_hash_ = hash, size());
  boxes_.insert(boxes_.end(), situation.position.boxes.begin(), situation.position.boxes.end());
  notes_.insert(notes_.end(), situation.notes.begin(), situation.notes.end());
  records_.push_back({boxes_.size(), notes_.size(), parent, situation.position.agent, move});
  return size() - 1;
}

void MoveTree::read(Node node, Situation& situation) const {
  const Record before = node == 0 ? Record() : records_[node - 1];
  const Record& record = records_[node];
  situation.position.boxes.assign(boxes_.data() + before.boxes_end, boxes_.data() + record.boxes_end);
  situation.position.agent = record.agent;
  situation.notes.assign(notes_.data() + before.notes_end, notes_.data() + record.notes_end);
}

Node MoveTree::root_of(Node node) const {
  while (records_[node].parent != kNoNode) node = records_[node].parent;
  return node;
}

std::vector<Move> MoveTree::line_to(Node node) const {
  std::vector<Move> moves;
  for (; records_[node].parent != kNoNode; node = records_[node].parent) moves.push_back(records_[node].move);
  std::ranges::reverse(moves);
  return moves;
}

std::vector<Move> MoveTree::line_back_from(Node node) const {
  std::vector<Move> moves;
  for (; records_[node].parent != kNoNode; node = records_[node].parent) {
    const Record& record = records_[node];
    moves.push_back({record.move.to, record.move.from, records_[record.parent].agent});
  }
  return moves;
}

void MoveTree::note_try(Node node, Move move) {
  tried_from_ = node;
  tried_ = move;
}

std::vector<Move> MoveTree::last_line_tried() const {
  std::vector<Move> moves = line_to(tried_from_);
  moves.push_back(tried_);
  return moves;
}

std::uint64_t MoveTree::bytes() const {
  return records_.capacity() * sizeof(Record) + boxes_.capacity() * sizeof(Tile) + notes_.capacity() * sizeof(Word) +
         index_.bytes();
}

}  // namespace gridwright::fess
