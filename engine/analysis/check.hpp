#pragma once

#include <string>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/solver/solver.hpp"

namespace gridwright {

struct CheckResult {
  /// Each starts with the check that failed: "valid", "solution", "minimum", "stars" or "must_use", then a colon.
  std::vector<std::string> problems;
  Limit limit = Limit::none;  ///< What left a claim unconfirmed, which is a problem too.
};

/// Whether a level is valid and all that it claims is true. It is searched only as far as its claims need.
CheckResult check_level(const Level& level, const SolveOptions& options = {},
                        const Catalog& catalog = standard_catalog());

}  // namespace gridwright
