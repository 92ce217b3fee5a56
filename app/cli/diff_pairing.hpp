#pragma once

#include "app/cli/diff_report.hpp"
#include "app/cli/inputs.hpp"

namespace gridwright::cli {

struct Pairing {
  std::vector<Comparison> comparisons;  ///< In the new order, and then the levels that are gone.
  OrderChange order;
};

/// Levels that are the same go together, and then those of one name. If as many are then left on each side, they are
/// taken to be renamed.
Pairing pair_levels(const std::vector<Input>& before, const std::vector<Input>& after, const Catalog& catalog);

/// For two indexes alone, so files that come and go count as well.
OrderChange order_of_files(const std::vector<std::string>& before, const std::vector<std::string>& after);

}  // namespace gridwright::cli
