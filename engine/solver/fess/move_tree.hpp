#pragma once

#include <cstdint>
#include <vector>

#include "engine/solver/fess/floor.hpp"
#include "engine/solver/fess/hash_index.hpp"
#include "engine/solver/state_store.hpp"

namespace gridwright::fess {

/// A position, and whatever else its referee needs to go on from it.
struct Situation {
  Position position{};
  std::vector<Word> notes{};
};

/// Says what a move really leads to.
class Referee {
 public:
  virtual ~Referee() = default;
  /// False if it cannot be played, or ends the game.
  virtual bool play(Move move, Situation& situation) = 0;
};

using Node = std::uint32_t;
inline constexpr Node kNoNode = HashIndex::kAbsent;

/// The situations that a search has reached, numbered in that order, and the moves that led to them.
class MoveTree {
 public:
  /// kNoNode if it has one with this hash already.
  Node add(std::uint64_t hash, const Situation& situation, Node parent = kNoNode, Move move = {});
  /// Of the node last added.
  std::uint64_t last_hash() const { return last_hash_; }
  Node find(std::uint64_t hash) const { return index_.find(hash); }
  Node size() const { return static_cast<Node>(records_.size()); }
  void read(Node node, Situation& situation) const;
  Node root_of(Node node) const;

  /// The moves from its root, and the opposite moves back to there.
  std::vector<Move> line_to(Node node) const;
  std::vector<Move> line_back_from(Node node) const;
  /// A move that wins leads to no node, so a search notes each before it is played.
  void note_try(Node node, Move move);
  std::vector<Move> last_line_tried() const;
  std::uint64_t bytes() const;

 private:
  struct Record {
    std::size_t boxes_end = 0;
    std::size_t notes_end = 0;
    Node parent = kNoNode;
    Tile agent = 0;
    Move move{};
  };

  std::vector<Record> records_;
  Tiles boxes_;
  std::vector<Word> notes_;
  HashIndex index_;
  std::uint64_t last_hash_ = 0;
  Node tried_from_ = kNoNode;
  Move tried_;
};

}  // namespace gridwright::fess
