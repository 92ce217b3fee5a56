#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/solver/fess/features.hpp"

namespace gridwright::fess {

/// A position, and whatever else the game needs to go on from it.
struct Situation {
  Position position{};
  std::vector<Word> notes{};
};

/// Says what a move really leads to.
class Referee {
 public:
  virtual ~Referee() = default;
  /// False if it cannot be played, or loses.
  virtual bool play(Move move, Situation& situation) = 0;
};

/// The position as planned.
void apply(Move move, Position& position);

/// The FESS algorithm. Positions fall into cells by their features, and the cells take turns to try their lightest
/// move. A move weighs what its position does, and more unless an advisor has picked it.
class CellSearch {
 public:
  using Node = std::uint32_t;
  static constexpr Node kNoNode = HashIndex::kAbsent;

  struct Style {
    std::uint16_t advised_weight = 0;
    std::uint16_t other_weight = 1;
  };

  CellSearch(Board& board, Deadlocks& deadlocks, Rater rater, Referee& referee, Style style);

  Node add_root(const Situation& situation);
  /// Tries one move, and returns the node that it has added, if any.
  Node step();
  bool is_exhausted() const { return waiting_ == 0; }

  Node find(std::uint64_t hash) const { return index_.find(hash); }
  std::uint64_t hash(Node node) const { return nodes_[node].hash; }
  Node parent(Node node) const { return nodes_[node].parent; }
  Move move_to(Node node) const { return nodes_[node].move; }
  std::vector<Move> line_to(Node node) const;
  /// The moves from a root up to and with the last one tried.
  std::vector<Move> last_line() const;
  void read(Node node, Situation& situation) const;
  std::uint64_t bytes() const;

 private:
  struct Record {
    std::uint64_t hash = 0;
    std::uint64_t cell_rank = 0;
    Node parent = kNoNode;
    std::uint32_t first_box = 0;
    std::uint32_t first_note = 0;
    std::uint32_t cell = 0;
    std::uint32_t offered = 0;  ///< How many of its moves, by rank, have been put in its cell.
    std::uint16_t boxes = 0;
    std::uint16_t notes = 0;
    std::uint16_t weight = 0;
    Tile agent = 0;
    Move move{};
  };
  struct Offer {
    std::uint64_t rank = 0;
    Node node = 0;
    std::uint16_t weight = 0;
    Move move{};
    bool is_last = false;  ///< Of its node's so far, while there are more.
    bool is_checked = false;

    bool operator<(const Offer& other) const;
  };

  Node add(Record record, const Situation& situation);
  std::uint32_t cell_for(const Features& features);
  void offer(const Offer& offer);
  void offer_advice(Node node, const Position& position, const Features& now);
  void offer_more(Node node);
  bool is_worth_playing(const Position& position, Move move);

  Board* board_;
  Deadlocks* deadlocks_;
  Rater rater_;
  Referee* referee_;
  Style style_;

  std::vector<Record> nodes_;
  Tiles boxes_;
  std::vector<Word> notes_;
  HashIndex index_;
  std::vector<std::vector<Offer>> cells_;  ///< Each a heap.
  HashIndex cell_numbers_;
  Offer taken_;
  std::size_t turn_ = 0;
  std::size_t waiting_ = 0;

  std::vector<RatedMove> moves_;
  Situation situation_;
  Position planned_;
};

}  // namespace gridwright::fess
