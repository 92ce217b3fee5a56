#include "engine/solver/fess/cuts.hpp"

#include <algorithm>

namespace gridwright::fess {

void Cuts::explore(Tile root) {
  order_ = board_->blocked();
  visited_ = 0;
  visit_from(root);
}

void Cuts::explore_all() {
  order_ = board_->blocked();
  visited_ = 0;
  for (Tile tile = 0; tile < board_->floor().count(); ++tile) {
    if (order_[tile] == 0) visit_from(tile);
  }
}

void Cuts::visit_from(Tile root) {
  visit(root);
  --nodes_[root].pieces;
  nodes_[root].cut_off_by = board_->floor().nowhere();
  board_->spend(static_cast<std::size_t>(3 * size(root) / 2));
}

/// Returns the earliest tile that the subtree touches.
Tile Cuts::visit(Tile tile) {
  const Floor& floor = board_->floor();
  const Tile order = order_[tile] = ++visited_;
  Tile earliest = order;
  unsigned pieces = 1;
  const auto follow = [&](Tile next) {
    Tile touched = order_[next];
    if (touched == 0) {
      touched = visit(next);
      nodes_[next].cut_off_by = touched >= order ? tile : floor.nowhere();
      pieces += touched >= order ? 1 : 0;
    }
    earliest = std::min(earliest, touched);
  };
  follow(floor.beside(tile, 0));
  follow(floor.beside(tile, 1));
  follow(floor.beside(tile, 2));
  follow(floor.beside(tile, 3));
  for (const Tile next : floor.far_links(tile)) follow(next);
  nodes_[tile].last = visited_;
  nodes_[tile].pieces = static_cast<Tile>(pieces);
  return earliest;
}

Tile Cuts::piece(Tile box, Tile tile) const {
  for (const Tile child : board_->floor().links(box)) {
    if (heads_piece(child, box) && order_[tile] >= order_[child] && order_[tile] <= nodes_[child].last) return child;
  }
  return box;
}

unsigned Cuts::sides_of_cut(Tile box, Tile agent, unsigned open) const {
  const Tile own = piece(box, agent);
  for (unsigned side = 0; side < 4; ++side) {
    const Tile next = board_->floor().beside(box, side);
    if ((open & (1U << side)) != 0 && next != agent && piece(box, next) != own) open &= ~(1U << side);
  }
  return open;
}

int Cuts::area(Tile box, Tile agent) const {
  int area = visited_ - 1;
  if (nodes_[box].pieces <= 1) return area;
  if (const Tile own = piece(box, agent); own != box) return size(own);
  for (const Tile child : board_->floor().links(box)) area -= heads_piece(child, box) ? size(child) : 0;
  return area;
}

}  // namespace gridwright::fess
