#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solver/deadline.hpp"
#include "engine/solver/fess/floor.hpp"

namespace gridwright::fess {

/// Boxes on a floor, and the regions that they divide it into. All parts of a search share one, each setting it up
/// anew, so it also counts their work.
class Board {
 public:
  /// The region of a tile that has a box, or is nowhere.
  static constexpr Tile kBlocked = 0xFFFF;

  explicit Board(const Floor& floor);

  const Floor& floor() const { return *floor_; }
  void set(std::span<const Tile> boxes);
  void put(Tile tile) { blocked_[tile] = kBlocked; }
  void lift(Tile tile) { blocked_[tile] = 0; }
  /// By a box, or for being nowhere.
  bool is_blocked(Tile tile) const { return blocked_[tile] != 0; }
  /// By tile: kBlocked or 0.
  const Tiles& blocked() const { return blocked_; }

  /// Makes the agent's region number 1, and forgets the others. Returns a hash of which region that is.
  std::uint64_t flood(Tile agent);
  /// After `flood`, numbers the other regions too. Returns how many there are in all.
  int flood_the_rest();
  /// As last flooded. 0 for a free tile that was not.
  Tile region(Tile tile) const { return regions_[tile]; }
  /// The size of the agent's region.
  int area() const { return area_; }
  /// Sets the position up and floods it. Positions that differ only by a walk have the same hash.
  std::uint64_t enter(const Position& position);

  /// A step is about one look at a tile.
  void spend(std::size_t steps) { steps_ += steps; }
  /// In the units of WinFinder.
  std::uint64_t work() const { return steps_ / kStepsInUnit; }
  void watch(const Deadline& deadline);
  /// Cheap, as it looks at the clock only after some more work.
  bool is_out_of_time();

 private:
  static constexpr std::uint64_t kStepsInUnit = 128;

  std::span<const Tile> fill(Tile from, Tile number);

  const Floor* floor_;
  Tiles blocked_;
  Tiles regions_;
  Tiles queue_;
  int area_ = 0;
  std::uint64_t steps_ = 0;
  const Deadline* deadline_ = nullptr;
  std::uint64_t next_look_ = 0;
};

}  // namespace gridwright::fess
