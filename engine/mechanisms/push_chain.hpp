#pragma once

#include <vector>

#include "engine/base/cell.hpp"
#include "engine/mechanisms/arguments.hpp"

namespace gridwright {

/// For a game that remembers nothing of the way.
struct NoMetadata {};

/// Where a pushed item goes, with whatever the game wants to remember of the way.
template <class Metadata = NoMetadata>
struct PushDestination {
  Cell to{};
  Metadata metadata{};
};

/// One item's move in a planned push.
template <class Metadata = NoMetadata>
struct PushLink {
  Cell from{};
  Cell to{};
  Metadata metadata{};
};

/// Pushes a row of items as one: first a plan that changes nothing, then a commit. It keeps its memory between plans.
template <class Metadata = NoMetadata>
class PushChain {
 public:
  /// Follows `destination(Cell, Offset)`, a PushDestination, from `start` while `occupied(Cell)` and not `skip(Cell)`.
  /// Returns false, with no links, if `blocked(const PushDestination&)` or there are more than `max_items`, which is
  /// invalid below 0. A plan with nothing to push succeeds.
  template <class Occupied, class Destination, class Blocked, class Skip = AlwaysFalse>
  [[nodiscard]] bool plan(Cell start, Offset direction, int max_items, Occupied&& occupied, Destination&& destination,
                          Blocked&& blocked, Skip&& skip = {}) {
    require_argument(max_items >= 0, "a push cannot be limited to fewer than no items");
    links_.clear();
    for (Cell cell = start; occupied(cell) && !skip(cell); cell = links_.back().to) {
      if (links_.size() == static_cast<std::size_t>(max_items)) return reject();
      const PushDestination<Metadata> next = destination(cell, direction);
      if (blocked(next)) return reject();
      links_.push_back({cell, next.to, next.metadata});
    }
    return true;
  }

  /// Calls `move(const PushLink&)` from the far end back, so that each finds its cell free, then `arrive` from the
  /// near end on. Neither may plan with this chain.
  template <class Move, class Arrive>
  void commit(Move&& move, Arrive&& arrive) const {
    for (std::size_t i = links_.size(); i > 0; --i) move(links_[i - 1]);
    for (const PushLink<Metadata>& link : links_) arrive(link);
  }

  const std::vector<PushLink<Metadata>>& links() const { return links_; }

 private:
  bool reject() {
    links_.clear();
    return false;
  }

  std::vector<PushLink<Metadata>> links_;
};

}  // namespace gridwright
