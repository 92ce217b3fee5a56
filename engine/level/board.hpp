#pragma once

#include <array>
#include <functional>
#include <memory>
#include <vector>

#include "engine/level/entity_spec.hpp"

namespace gridwright {

/// The entities on one cell, bottom first. Immutable, so cells and boards share it; a copy is a pointer.
class Stack {
 public:
  Stack() = default;
  explicit Stack(std::vector<EntitySpec> specs);

  const std::vector<EntitySpec>& specs() const;
  std::size_t size() const { return specs().size(); }
  bool empty() const { return specs_ == nullptr; }
  const EntitySpec& operator[](std::size_t index) const { return specs()[index]; }
  auto begin() const { return specs().begin(); }
  auto end() const { return specs().end(); }

  /// The same for copies of one stack, and for no other while any of them lives. A key for caches.
  const void* identity() const { return specs_.get(); }
  bool operator==(const Stack& other) const { return specs_ == other.specs_ || specs() == other.specs(); }

 private:
  std::shared_ptr<const std::vector<EntitySpec>> specs_;
};

/// A level's cells. Copies share their blocks until one is written, so a copy, an edit and finding what differs
/// between two copies all cost about the same on any size of board. Copies may go to other threads.
class Board {
 public:
  static constexpr int kBlockSide = 16;

  Board() : Board(Size{}) {}
  explicit Board(Size size);

  Size size() const { return size_; }
  /// Empty off the board.
  const Stack& at(Cell cell) const;
  /// The cell must be on the board, or std::out_of_range is thrown.
  void set(Cell cell, Stack stack);
  void add(Cell cell, EntitySpec spec);
  void fill(const Stack& stack);

  /// Every cell that is not empty, row by row.
  void each_stack(const std::function<void(Cell, const Stack&)>& visit) const;
  /// Every cell whose stack is not the very same as in `other`, which has the same size. In no particular order.
  void each_difference(const Board& other, const std::function<void(Cell)>& visit) const;

  bool operator==(const Board& other) const;

 private:
  using Block = std::array<Stack, std::size_t{kBlockSide} * kBlockSide>;
  using Band = std::vector<std::shared_ptr<Block>>;
  using Bands = std::vector<std::shared_ptr<Band>>;

  Size size_;
  std::shared_ptr<Bands> bands_;
};

}  // namespace gridwright
