#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"
#include "engine/solver/solver.hpp"

namespace gridwright {

/// What a level must have, over and above being true to what it claims.
struct Requirements {
  bool solution = false;  ///< A stored solution.
  bool minimum = false;   ///< A stored minimum.
  bool stars = false;     ///< Stored stars that its turn limit leaves room for.
  bool needed = false;    ///< No piece without which the minimum is the same.
  bool intent = false;    ///< A win, something with `must_use`, and none on a piece that no play can leave alone.
  bool solvable = false;  ///< A win, stored or not, and shortest or not. "all" has it through `solution`.
};

/// From a list with commas of the names above, or "all".
Result<Requirements> parse_requirements(std::string_view list);

struct CheckResult {
  /// Each starts with the check that failed, then a colon: "valid", "must_use" or the name of a requirement.
  std::vector<std::string> problems;
  Limit limit = Limit::none;  ///< What left a claim unconfirmed, which is a problem too.
};

/// Whether a level is valid, all that it claims is true, and it meets the requirements. It is searched only as far as
/// those need.
CheckResult check_level(const Level& level, const Requirements& required, const SolveOptions& options,
                        const Catalog& catalog);

}  // namespace gridwright
