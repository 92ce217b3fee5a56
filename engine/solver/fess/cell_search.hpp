#pragma once

#include <cstdint>
#include <vector>

#include "engine/solver/fess/feature_space.hpp"
#include "engine/solver/fess/move_tree.hpp"

namespace gridwright::fess {

/// A tree of macro moves that grows by the FESS algorithm: each cell of a feature space in turn tries its lightest
/// move. The moves that advisors pick are the lightest, then those that the cell has seldom seen.
class CellSearch {
 public:
  CellSearch(Direction& direction, Rater rater, Referee& referee);

  /// These two return the node that they have added, if any.
  Node add_root(const Situation& situation);
  Node step();
  bool is_exhausted() const { return space_.empty(); }
  /// The work done since a position last had more boxes packed than any before it.
  std::uint64_t stalled_for() const { return work_ - advanced_at_; }
  const MoveTree& tree() const { return tree_; }
  std::uint64_t bytes() const;

 private:
  struct Record {
    std::uint32_t cell = 0;
    std::uint32_t weight = 0;
    std::uint32_t offered = 0;  ///< How many of its moves, by rank, `offer_more` has offered.
  };

  Node try_taken();
  Node add(const Situation& situation, const Offer& by);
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
  MoveTree tree_;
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
