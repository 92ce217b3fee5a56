#pragma once

#include <span>
#include <vector>

#include "engine/rules/state.hpp"
#include "engine/solver/solver.hpp"

namespace gridwright {

/// The lines, in order, of the rules that these actions fire. What ran before the first action does not count.
std::vector<int> lines_fired(State start, std::span<const Action> actions);

/// Whether a level can be won without firing one rule.
struct RuleUse {
  /// A level that cannot be won at all needs every rule.
  enum class Kind { needed, avoidable, unknown };

  int line = 0;
  Kind kind = Kind::unknown;
  std::vector<Action> actions{};  ///< If avoidable, a win that avoids it: the shortest, unless the search met a limit.
  Limit limit = Limit::none;      ///< If unknown.
};

RuleUse rule_use(const State& start, int line, const SolveOptions& options);

}  // namespace gridwright
