#pragma once

#include "engine/solver/slots/slot_level.hpp"

namespace gridwright::slots {

/// Gives a number of actions that no win without a restart can undercut, or Bound::kDead.
class SlotTable {
 public:
  virtual ~SlotTable() = default;
  virtual int of(const language::SlotBoard& board) const = 0;
  virtual std::uint64_t bytes() const = 0;
};

/// From the distances in a graph: the most that any followed piece needs, and the moves that all need together. Null
/// if they are all much the same.
std::unique_ptr<SlotTable> make_distance_table(AbstractGraph graph, const language::SlotRules& rules);

/// How many witnesses against a win there are at the start that only some actions can remedy.
std::size_t count_landmarks(const AbstractGraph& graph, const language::SlotBoard& start);
/// From the shortest tour that remedies up to `most` of those, and the number of the others. Null if there are none,
/// or if it is stopped.
std::unique_ptr<SlotTable> make_tour_table(const AbstractGraph& graph, const language::SlotBoard& start,
                                           std::size_t most, const std::function<bool()>& is_stopped);

/// From the places that clusters of bonded pieces can end in. Null if there are no bonds.
std::unique_ptr<SlotTable> make_cluster_table(const SlotLevel& level);

/// From a Lawn. Null unless the graph is of one player who walks, and many cells can be entered only once.
std::unique_ptr<SlotTable> make_lawn_table(const SlotLevel& level, const AbstractGraph& graph);

}  // namespace gridwright::slots
