#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/cell.hpp"

namespace gridwright {

/// Which live slots stand on which cell. A chained hash table, so that its size follows the entities, not the board.
class CellIndex {
 public:
  static constexpr std::uint32_t kNone = ~0U;

  explicit CellIndex(Size size = {});

  void insert(std::uint32_t slot, Cell cell);
  void erase(std::uint32_t slot) {
    std::uint32_t* link = &heads_[bucket(nodes_[slot].cell)];
    while (*link != slot) link = &nodes_[*link].next;
    *link = nodes_[slot].next;
  }
  void move(std::uint32_t slot, Cell cell) {
    erase(slot);
    link(slot, cell);
  }

  /// The slots on a cell come in no particular order, ending with kNone.
  std::uint32_t first(Cell cell) const { return skip_to(heads_[bucket(cell)], cell); }
  std::uint32_t next(std::uint32_t slot, Cell cell) const { return skip_to(nodes_[slot].next, cell); }

 private:
  struct Node {
    Cell cell;
    std::uint32_t next = kNone;
  };

  std::uint32_t bucket(Cell cell) const {
    return (static_cast<std::uint32_t>(cell.y) * row_step_ + static_cast<std::uint32_t>(cell.x)) & mask_;
  }
  std::uint32_t skip_to(std::uint32_t slot, Cell cell) const {
    while (slot != kNone && nodes_[slot].cell != cell) slot = nodes_[slot].next;
    return slot;
  }
  void link(std::uint32_t slot, Cell cell) {
    std::uint32_t& head = heads_[bucket(cell)];
    nodes_[slot] = {cell, head};
    head = slot;
  }
  void rehash(std::uint32_t buckets);

  Size size_;
  std::uint32_t mask_ = 0;
  std::uint32_t row_step_ = 0;
  std::vector<std::uint32_t> heads_;
  std::vector<Node> nodes_;
};

}  // namespace gridwright
