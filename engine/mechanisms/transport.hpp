#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "engine/mechanisms/arguments.hpp"
#include "engine/mechanisms/mover.hpp"

namespace gridwright {

/// Something that a belt or a current may carry. The fields are a Mover's.
template <class Id>
struct Passenger {
  Id id{};
  Cell at{};
  int priority = 0;
  Size footprint{1, 1};
  std::span<const Id> may_swap_with{};
};

/// Replaces `movers` by one for each passenger whose own cell has a `direction_at(Cell)`, an optional Offset, is
/// `active_at(Cell)` and leads where it `can_enter(passenger, Cell)`. The others yield none, so SimultaneousMoves must
/// be told of them as standing movers or blocked cells.
template <class Passengers, class Id, class DirectionAt, class ActiveAt = AlwaysTrue, class CanEnter = AlwaysTrue>
void propose_transport(const Passengers& passengers, std::vector<Mover<Id>>& movers, DirectionAt&& direction_at,
                       ActiveAt&& active_at = {}, CanEnter&& can_enter = {}) {
  movers.clear();
  for (const Passenger<Id>& passenger : passengers) {
    const std::optional<Offset> direction = direction_at(passenger.at);
    if (!direction || !active_at(passenger.at)) continue;
    const Cell to = passenger.at + *direction;
    if (!can_enter(passenger, to)) continue;
    movers.push_back(
        {passenger.id, passenger.at, to, passenger.priority, passenger.footprint, passenger.may_swap_with});
  }
}

/// How `run_transport` ended.
struct TransportRun {
  int passes = 0;  ///< Those that moved something.
  std::int64_t moves = 0;
  bool completed = false;  ///< A pass moved nothing before the limit was reached.
};

/// Calls `step(n)`, which says how many it moved, until it moves none or has moved some `max_passes` times.
/// Invalid: a limit below 1, and, when it is met, a negative count or a total that overflows.
template <class Step>
TransportRun run_transport(int max_passes, Step&& step) {
  require_argument(max_passes >= 1, "transport needs a limit of at least one pass");
  TransportRun run;
  for (; run.passes < max_passes; ++run.passes) {
    const std::int64_t moved = step(run.passes);
    require_argument(moved >= 0 && moved <= std::numeric_limits<std::int64_t>::max() - run.moves,
                     "a transport pass gave an impossible count");
    run.completed = moved == 0;
    if (run.completed) break;
    run.moves += moved;
  }
  return run;
}

}  // namespace gridwright
