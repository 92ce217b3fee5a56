#pragma once

#include "engine/debug/why.hpp"

namespace gridwright {

/// What the pieces on a cell say keeps them from their jobs. See `Traits::why_not`.
Reasons why_not_pieces(const State& state, Cell cell);

/// The answer of `why_not` for one rule.
struct RuleAnswer {
  int line = 0;
  Reasons reasons;
};

/// Why things have not happened at a cell, at the cursor.
struct CellAnswers {
  /// Each costs a replay of the turn.
  static constexpr std::size_t kMostRules = 40;

  Reasons pieces;
  std::vector<RuleAnswer> rules;
  std::size_t rules_left_out = 0;
};

/// With no line, it answers for each rule, up to `kMostRules`.
CellAnswers why_not_at(const Timeline& timeline, Cell cell, int line = 0);

}  // namespace gridwright
