#include "engine/solver/fess/cuts.hpp"

#include <algorithm>

namespace gridwright::fess {

void Cuts::explore(Tile root) {
  std::ranges::fill(order_, 0);
  visited_ = 0;
  visit(root, board_->floor().nowhere());
  board_->spend(2U * visited_);
}

void Cuts::explore_all() {
  std::ranges::fill(order_, 0);
  visited_ = 0;
  for (Tile tile = 0; tile < board_->floor().count(); ++tile) {
    if (order_[tile] == 0 && !board_->is_blocked(tile)) visit(tile, board_->floor().nowhere());
  }
  board_->spend(2U * visited_);
}

/// Returns the earliest tile that the subtree touches.
Tile Cuts::visit(Tile tile, Tile parent) {
  const Floor& floor = board_->floor();
  const Tile order = order_[tile] = ++visited_;
  Tile earliest = order;
  Node node{.parent = parent, .pieces = parent == floor.nowhere() ? Tile{0} : Tile{1}};
  for (const Tile next : floor.links(tile)) {
    if (order_[next] != 0) {
      earliest = std::min(earliest, order_[next]);
    } else if (!board_->is_blocked(next)) {
      const Tile touched = visit(next, tile);
      earliest = std::min(earliest, touched);
      nodes_[next].is_cut_off = touched >= order;
      if (touched >= order) ++node.pieces;
    }
  }
  unsigned free_sides = 0;
  for (unsigned side = 0; side < 4; ++side) free_sides |= order_[floor.beside(tile, side)] != 0 ? 1U << side : 0U;
  node.free_sides = static_cast<std::uint8_t>(free_sides);
  node.size = static_cast<Tile>(visited_ - order + 1);
  nodes_[tile] = node;
  return earliest;
}

Tile Cuts::piece(Tile box, Tile tile) const {
  for (const Tile child : board_->floor().links(box)) {
    const Node& node = nodes_[child];
    if (order_[child] != 0 && node.parent == box && node.is_cut_off && order_[tile] >= order_[child] &&
        order_[tile] < order_[child] + node.size) {
      return child;
    }
  }
  return box;
}

unsigned Cuts::sides_of_cut(Tile box, Tile agent) const {
  const Tile own = piece(box, agent);
  unsigned sides = 0;
  for (unsigned side = 0; side < 4; ++side) {
    const Tile next = board_->floor().beside(box, side);
    if (order_[next] != 0 && (next == agent || piece(box, next) == own)) sides |= 1U << side;
  }
  return sides;
}

int Cuts::area(Tile box, Tile agent) const {
  int area = visited_ - 1;
  if (nodes_[box].pieces <= 1) return area;
  if (const Tile own = piece(box, agent); own != box) return nodes_[own].size;
  for (const Tile child : board_->floor().links(box)) {
    if (order_[child] != 0 && nodes_[child].parent == box && nodes_[child].is_cut_off) area -= nodes_[child].size;
  }
  return area;
}

}  // namespace gridwright::fess
