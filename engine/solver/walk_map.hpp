#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/solver/floor_plan.hpp"
#include "engine/solver/search_space.hpp"
#include "engine/solver/tile_set.hpp"

namespace gridwright {

/// Finds where the agent can walk with nothing else changing, so that a search needs no state for each step of the way.
/// What a step does on the bare scenery is learnt from the step function. Any step that involves a live entity, or
/// scenery that some system watches, is left to the search. A copy serves another thread.
class WalkMap {
 public:
  /// A place from which some actions may do more than walk.
  struct Stop {
    TileNumber tile = 0;
    int distance = 0;
    unsigned sides = 0;  ///< A bit for each side toward which a step may.
  };

  /// Nothing unless all systems are `local`, and nothing reads the turn count but its limit.
  /// Nor with actions of the level's own, which may do something anywhere along a walk, or large pieces.
  static std::optional<WalkMap> of(const SearchSpace& space, const FloorPlan& plan);

  /// For a state that waiting does not change. Nearest first. Valid until the next call.
  std::span<const Stop> explore(const World& world);
  /// The directions that lead to a tile of the last exploration.
  void append_way(TileNumber to, std::vector<Action>& actions) const;
  /// In the last exploration: whether a live piece is on a tile, other than the agent's own.
  bool is_taken(TileNumber tile) const { return distances_[tile] == kTaken; }
  /// Whether every step on the bare scenery is a plain one, or none.
  bool is_unwatched() const;
  Action action_toward(std::size_t side) const { return actions_[side]; }
  std::uint64_t bytes() const { return ways_.size() * (sizeof(Ways) + sizeof(Stop) + 3 * sizeof(TileNumber)); }

 private:
  static constexpr std::int32_t kOpen = -1;
  static constexpr std::int32_t kTaken = -2;

  using SmallSet = TileSet<1>;

  struct Ways {
    std::array<TileNumber, 4> walks{};  ///< Where a step on bare scenery leads, or nowhere if it does not just walk.
    std::uint8_t sides = 0;             ///< Those toward which a step is not plain, whatever stands where.
  };

  explicit WalkMap(const FloorPlan& plan) : plan_(&plan) {}
  void mark_watched_cells(const State& start);
  bool probe(State bare);
  void learn_small_floor();
  void mark_live(const World& world);
  /// These return the end of the stops.
  Stop* spread_by_sets(TileNumber start);
  Stop* spread_by_queue(TileNumber start);

  const FloorPlan* plan_;
  std::array<Action, 4> actions_{};
  std::vector<Ways> ways_;
  /// By tile: kOpen, kTaken, or how far it is.
  std::vector<std::int32_t> distances_;
  std::vector<std::uint8_t> live_sides_;
  std::vector<SmallSet> small_walks_;  ///< By tile, on a floor that fits a word. Only then does the next mean anything.
  SmallSet taken_;
  std::vector<TileNumber> queue_;
  std::vector<Stop> stops_;
};

}  // namespace gridwright
