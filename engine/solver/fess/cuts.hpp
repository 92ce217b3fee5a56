#pragma once

#include <vector>

#include "engine/solver/fess/board.hpp"

namespace gridwright::fess {

/// What one more box would do to a board's regions, wherever it stood. One depth-first search for articulation
/// points answers that for every tile.
class Cuts {
 public:
  explicit Cuts(Board& board) : board_(&board), nodes_(board.floor().count() + 1U), order_(nodes_.size()) {}

  /// The region of this tile alone.
  void explore(Tile root);
  void explore_all();

  /// How many regions a box here would leave of its own.
  int pieces(Tile box) const { return nodes_[box].pieces; }
  /// A bit for each side of the box that the agent could walk to.
  unsigned sides(Tile box, Tile agent) const {
    if (order_[box] == 0) return 0;
    return nodes_[box].pieces <= 1 ? nodes_[box].free_sides : sides_of_cut(box, agent);
  }
  /// On how many tiles the agent could walk. Only after `explore`.
  int area(Tile box, Tile agent) const;

 private:
  struct Node {
    Tile parent = 0;
    Tile size = 0;  ///< Of its subtree.
    Tile pieces = 0;
    std::uint8_t free_sides = 0;
    bool is_cut_off = false;  ///< By a box on its parent.
  };

  Tile visit(Tile tile, Tile parent);
  /// The child of `box` at the head of the piece that has `tile`, or `box` for the piece above.
  Tile piece(Tile box, Tile tile) const;
  unsigned sides_of_cut(Tile box, Tile agent) const;

  Board* board_;
  std::vector<Node> nodes_;
  Tiles order_;  ///< Of the first visit, from 1.
  Tile visited_ = 0;
};

}  // namespace gridwright::fess
