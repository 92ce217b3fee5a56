#pragma once

#include <cstdint>
#include <vector>

#include "engine/solver/fess/features.hpp"
#include "engine/solver/fess/hash_index.hpp"

namespace gridwright::fess {

/// A move that waits to be tried from a node.
struct Offer {
  std::uint64_t rank = 0;
  std::uint32_t node = 0;
  std::uint32_t weight = 0;
  Move move{};
  bool has_more = false;  ///< Its node has further moves to offer after it.
};

/// A cell for each mix of features that has been seen, with its waiting moves. The cells take turns, so no dead end
/// can hold up the search.
class FeatureSpace {
 public:
  explicit FeatureSpace(const Style& style) : style_(style) {}

  /// Of a position with these features, whose parent is in a cell or is HashIndex::kAbsent.
  std::uint32_t cell_for(const Features& features, std::uint32_t parent_cell);
  void add(std::uint32_t cell, const Offer& offer);
  /// The lightest move of the next cell, and of those the best.
  Offer take();
  bool empty() const { return waiting_ == 0; }
  std::size_t cells() const { return cells_.size(); }
  std::uint64_t bytes() const { return cells_.size() * sizeof(Cell) + numbers_.bytes() + 2 * waiting_ * sizeof(Offer); }

 private:
  struct Cell {
    Features place{};
    unsigned betters = 0;  ///< Cells that are at least as good in every feature.
    std::vector<Offer> heap{};
  };
  struct Turn {
    std::uint64_t round = 0;
    std::uint32_t cell = 0;
  };

  void queue_up(std::uint32_t cell);

  Style style_;
  std::vector<Cell> cells_;
  HashIndex numbers_;
  std::vector<Turn> turns_;  ///< A heap of the cells that have moves.
  std::uint64_t round_ = 0;
  std::size_t waiting_ = 0;
};

}  // namespace gridwright::fess
