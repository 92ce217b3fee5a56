#pragma once

#include <cstdint>
#include <vector>

#include "engine/solver/fess/feature_space.hpp"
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

/// A tree of macro moves that grows by the FESS algorithm: each cell of a feature space in turn tries its lightest
/// move. The moves that advisors pick are the lightest, then those that the cell has seldom seen.
class CellSearch {
 public:
  using Node = std::uint32_t;
  static constexpr Node kNoNode = HashIndex::kAbsent;

  CellSearch(Direction& direction, Rater rater, Referee& referee);

  /// These two return the node that they have added, if any.
  Node add_root(const Situation& situation);
  Node step();
  bool is_exhausted() const { return space_.empty(); }
  /// The work done since a position last had more boxes packed than any before it.
  std::uint64_t stalled_for() const { return work_ - advanced_at_; }

  Node find(std::uint64_t hash) const { return index_.find(hash); }
  std::uint64_t hash(Node node) const { return nodes_[node].hash; }
  Node parent(Node node) const { return nodes_[node].parent; }
  Move move_to(Node node) const { return nodes_[node].move; }
  Tile agent(Node node) const { return nodes_[node].agent; }
  std::size_t boxes(Node node) const { return nodes_[node].boxes; }
  std::vector<Move> line_to(Node node) const;
  /// From a root, up to and with the move last tried.
  std::vector<Move> last_line() const;
  std::uint64_t bytes() const;

 private:
  struct Record {
    std::uint64_t hash = 0;
    std::size_t first_box = 0;
    std::size_t first_note = 0;
    Node parent = kNoNode;
    std::uint32_t cell = 0;
    std::uint32_t weight = 0;
    std::uint32_t offered = 0;  ///< How many of its moves, by rank, `offer_more` has offered.
    std::uint32_t notes = 0;
    std::uint16_t boxes = 0;
    Tile agent = 0;
    Move move{};
  };

  void read(Node node, Situation& situation) const;
  Node try_taken();
  Node add(Record record, const Situation& situation);
  bool is_worth_playing(const Position& position, Move move);
  void offer_advice(Node node, const Position& position, const Features& now);
  void offer_novelties(Node node, const Features& now);
  void offer_more(Node node);
  void sort_best(std::size_t count);

  Board* board_;
  Deadlocks* deadlocks_;
  Rater rater_;
  Referee* referee_;
  FeatureSpace space_;

  std::vector<Record> nodes_;
  Tiles boxes_;
  std::vector<Word> notes_;
  HashIndex index_;
  std::vector<std::uint8_t> sightings_;  ///< By a hash of a move and a cell: how many of its nodes have had the move.

  std::uint64_t work_ = 0;
  std::uint64_t study_work_ = 0;
  std::uint64_t advanced_at_ = 0;
  int most_packed_ = 0;

  Offer taken_;
  std::vector<RatedMove> moves_;
  Situation situation_;
  Position planned_;
};

}  // namespace gridwright::fess
