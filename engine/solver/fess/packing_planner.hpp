#pragma once

#include <optional>
#include <vector>

#include "engine/solver/fess/cell_search.hpp"

namespace gridwright::fess {

/// Finds a packing order by playing backwards from the full targets. A box that has a clear way to where one starts
/// is taken off the board, and that start is used up. The search is for the moves that park boxes until one has.
class PackingPlanner final : private Referee {
 public:
  /// Which starts are used up first, and so which boxes are packed last.
  enum class Sinks { main_basin, any };

  /// `unpacking` is for the backward game, so its targets are the starts.
  PackingPlanner(Board& board, Deadlocks& unpacking, const Tiles& targets, const std::vector<Position>& ends,
                 Sinks sinks);

  void step();
  bool is_finished() const { return is_complete_ || search_.is_exhausted(); }
  /// The best so far. Unless it is complete, its first stage may not be possible in any order.
  PackingOrder order();
  std::uint64_t bytes() const { return search_.bytes(); }

 private:
  bool play(Move move, Situation& situation) override;
  void rank_starts(const Tiles& targets, Sinks sinks);
  void take_off_all(Situation& situation, PackingOrder* stages);
  bool take_off_layer(Situation& situation);
  bool use_up_start(Tile box, const Position& position, const Tiles& others, int tier);
  void note(CellSearch::Node node);

  Board* board_;
  Deadlocks* unpacking_;
  BoxPaths paths_;
  TargetReach reach_;
  Matching matching_;
  std::vector<int> tiers_;          ///< By start. None is used while a lower tier has one left.
  std::vector<int> start_numbers_;  ///< By tile.
  std::vector<bool> is_used_;       ///< By start.
  CellSearch search_;
  std::vector<Situation> ends_;  ///< By root.
  CellSearch::Node best_ = CellSearch::kNoNode;
  std::size_t fewest_left_ = ~std::size_t{0};
  bool is_complete_ = false;
};

}  // namespace gridwright::fess
