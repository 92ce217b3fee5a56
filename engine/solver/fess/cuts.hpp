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
    if (!is_explored(box)) return 0;
    unsigned open = 0;
    for (unsigned side = 0; side < 4; ++side) open |= is_explored(board_->floor().beside(box, side)) ? 1U << side : 0U;
    return nodes_[box].pieces <= 1 ? open : sides_of_cut(box, agent, open);
  }
  /// On how many tiles the agent could walk. Only after `explore`.
  int area(Tile box, Tile agent) const;

 private:
  struct Node {
    Tile cut_off_by = 0;  ///< Its parent, if a box there parts it from the rest. Else nowhere.
    Tile last = 0;        ///< The order of the last tile of its subtree.
    Tile pieces = 0;
  };

  bool is_explored(Tile tile) const { return static_cast<Tile>(order_[tile] + 1) > 1; }
  int size(Tile head) const { return nodes_[head].last - order_[head] + 1; }
  bool heads_piece(Tile tile, Tile box) const { return is_explored(tile) && nodes_[tile].cut_off_by == box; }
  void visit_from(Tile root);
  Tile visit(Tile tile);
  /// The child of `box` at the head of the piece that has `tile`, or `box` for the piece above.
  Tile piece(Tile box, Tile tile) const;
  unsigned sides_of_cut(Tile box, Tile agent, unsigned open) const;

  Board* board_;
  std::vector<Node> nodes_;
  Tiles order_;  ///< Of the first visit, from 1. Else as the board has it.
  Tile visited_ = 0;
};

}  // namespace gridwright::fess
