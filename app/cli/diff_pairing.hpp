#pragma once

#include "app/cli/diff_report.hpp"
#include "app/cli/diff_sides.hpp"

namespace gridwright::cli {

/// Null on the side that lacks the level.
using LevelPair = std::pair<const DiffSide::Entry*, const DiffSide::Entry*>;

struct Pairing {
  std::vector<LevelPair> pairs;  ///< In the new order, and then the levels that are gone.
  OrderChange order;
};

/// Levels that are the same go together, and then those of one name. If as many are then left on each side, they are
/// taken to be renamed.
Pairing pair_levels(const DiffSide& old_side, const DiffSide& new_side);

/// For two indexes alone, so files that come and go count as well.
OrderChange order_of_files(const std::vector<std::string>& before, const std::vector<std::string>& after);

}  // namespace gridwright::cli
