#pragma once

#include <cstdint>
#include <vector>

#include "engine/solver/fess/cell_search.hpp"

namespace gridwright::fess {

/// Finds a packing order by playing backwards from the full targets. A box that has a clear way to where one starts
/// is taken off the board, and that start is used up. The search is for the moves that park boxes until one has.
class PackingPlanner final : private Referee {
 public:
  /// `unpacking` is the direction opposite to the one that the order is for, so its targets are the starts. In each
  /// of `ends` the same tiles are full.
  PackingPlanner(Direction& unpacking, const std::vector<Situation>& ends, const Style& style);
  PackingPlanner(const PackingPlanner&) = delete;
  PackingPlanner& operator=(const PackingPlanner&) = delete;

  void step() { note(search_.step()); }
  const CellSearch& search() const { return search_; }
  bool is_complete() const { return emptied_ != kNoNode; }
  /// Once it is complete.
  PackingOrder order();
  std::uint64_t bytes() const { return search_.bytes(); }

 private:
  bool play(Move move, Situation& situation) override;
  void rank_starts(const Tiles& targets, const Style& style);
  void take_off_all(Situation& situation, PackingOrder* stages);
  bool take_off_layer(Situation& situation);
  bool use_up_start(Tile box, const Position& position, const Tiles& others, int tier);
  void note(Node node);

  Board* board_;
  const Direction* unpacking_;
  BoxPaths paths_;
  TargetReach reach_;
  Matching matching_;
  std::vector<int> tiers_;          ///< By start. None is used while a lower tier has one left.
  std::vector<int> start_numbers_;  ///< By tile.
  std::vector<bool> is_used_;       ///< By start.
  bool has_spare_starts_;
  CellSearch search_;
  std::vector<Situation> ends_;  ///< By root.
  Situation noted_;
  Node emptied_ = kNoNode;
};

}  // namespace gridwright::fess
