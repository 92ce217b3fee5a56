#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "engine/solver/floor_plan.hpp"

namespace gridwright {

/// A number of actions that no win from a state can undercut. A copy shares the tables, and serves another thread.
class Bound {
 public:
  /// No win is possible.
  static constexpr int kDead = 1 << 20;

  /// A table of up to this many entries fits the processor's cache, and takes well under a millisecond.
  static constexpr std::uint64_t kSmallTable = 1U << 17U;

  virtual ~Bound() = default;
  virtual std::unique_ptr<Bound> copy() const = 0;

  /// Names the state whose successors are about to be estimated.
  virtual void enter(const World& /*parent*/) {}
  /// For the entered state: whether the agent's step from a tile can only fail, or make a win impossible.
  virtual bool rules_out(TileNumber /*from*/, std::size_t /*side*/) { return false; }
  /// For a successor of the entered state. It may leave out what was as true of that one.
  virtual int of_successor(const World& world) { return of(world); }
  virtual int of(const World& world) = 0;

  /// The entries of the next better table, or 0 if there is none.
  virtual std::uint64_t next_table_entries() const { return 0; }
  /// The most memory that making it takes.
  virtual std::uint64_t next_table_bytes() const { return 0; }
  /// A table is made once the search has cost about as much as it will.
  virtual std::uint64_t expansions_for_next_table() const {
    constexpr std::uint64_t kEntriesForAnExpansion = 600;
    constexpr std::uint64_t kExpansionsForSmallTable = 16;
    const std::uint64_t entries = next_table_entries();
    return entries <= kSmallTable ? kExpansionsForSmallTable : entries / kEntriesForAnExpansion;
  }
  /// Makes it, unless `is_stopped` comes to hold first.
  virtual void strengthen(const std::function<bool()>& /*is_stopped*/) {}
  virtual std::uint64_t bytes() const = 0;
  /// On how many tiles the pushed pieces can stand without ending all hope.
  virtual TileNumber room_for_pushed() const { return ~TileNumber{0}; }
};

/// From the way that the agent has to go: past what it must pick up, to a goal. Null if the relaxation asks for
/// neither.
std::unique_ptr<Bound> make_travel_bound(const FloorPlan& plan, const World& start);
/// From the pushes that bring pieces to their goals. Null if the relaxation asks for none.
std::unique_ptr<Bound> make_push_bound(const FloorPlan& plan, const World& start);
/// The same, more weakly, for pieces that are made or destroyed along the way.
std::unique_ptr<Bound> make_loose_push_bound(const FloorPlan& plan, const World& start);

}  // namespace gridwright
