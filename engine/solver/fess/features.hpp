#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/solver/fess/direction.hpp"
#include "engine/solver/fess/loops.hpp"
#include "engine/solver/fess/style.hpp"

namespace gridwright::fess {

/// The tiles that are to hold boxes at each stage of a win, from none to all of the targets. A stage adds boxes in
/// any order, or moves one that was parked.
using PackingOrder = std::vector<Tiles>;

struct Features {
  int packed = 0;    ///< Steps of the packing order that are done.
  int strays = 0;    ///< Boxes that packing is going to shut out.
  int regions = 0;   ///< That the boxes divide the floor into.
  int doors = 0;     ///< Passages that boxes shut, or in some styles ways round.
  int hotspots = 0;  ///< Pairs of boxes of which one bars the other from a target.
  int area = 0;      ///< That the agent can walk on.
  int distance = 0;  ///< Of all boxes from where the next are wanted.

  /// Lower is better.
  std::uint64_t rank(const Style& style) const;
};

struct RatedMove {
  Move move{};
  Features features{};
  std::uint64_t rank = 0;
};

/// Lists a position's macro moves with the features that each leads to, at a constant cost for each.
class Rater {
 public:
  static Rater for_packing(Direction& direction, const PackingOrder& order, const Style& style);
  /// For a planner, whose boxes leave the tiles that were `full` and count as packed once they are gone.
  static Rater for_clearing(Direction& direction, const Tiles& full, const Style& style);

  const Style& style() const { return style_; }

  /// Returns the position's own features.
  Features rate(const Position& position, std::vector<RatedMove>& moves);
  std::uint64_t bytes() const;

 private:
  /// What a box on a tile means during a stage.
  struct Worth {
    std::uint16_t distance = 0;
    bool is_needed = false;  ///< For the stage to have been reached.
    bool is_next = false;
    bool is_stray = false;
    bool is_door = false;
  };
  struct Stage {
    std::vector<Worth> worth{};
    Tiles tiles{};
    int packed = 0;
  };
  /// A stage in the position being rated.
  struct Tally {
    int missing = 0;
    int missing_sum = 0;  ///< Of their numbers, so the tile itself if there is one.
    bool is_summed = false;
    Features sums{};
  };

  Rater(Direction& direction, const Style& style);
  void add_stages(const PackingOrder& order);
  void tally();
  std::size_t stage_without(Tile box);
  Features sums_at(std::size_t stage, const Position& position);
  void add_moves(const Position& position, Tile box, const Features& now, std::vector<RatedMove>& moves);

  Board* board_;
  const Direction* direction_;
  const Hotspots* hotspots_;
  Style style_;
  BoxPaths paths_;
  std::optional<Loops> loops_;
  std::vector<Stage> stages_;
  int boxes_to_clear_ = 0;

  std::vector<Tally> tallies_;
  std::vector<std::uint16_t> heat_;       ///< By tile: the hotspots of a box there.
  std::vector<std::uint16_t> completes_;  ///< By tile: the last stage that lacks only a box there.
};

}  // namespace gridwright::fess
