#pragma once

#include "engine/analysis/analysis.hpp"

namespace gridwright {

double direction_changes(std::vector<Action> actions);

/// What the measures need beside the solution and the census.
struct Tallies {
  Limit limit = Limit::none;  ///< Of the list of states.
  std::uint64_t expanded = 0;
  std::uint64_t choices = 0;
  std::optional<int> forced_steps{};
  std::optional<int> risky_steps{};
};

/// From an analysis that has its solution and census.
std::vector<Measure> take_measures(const Analysis& analysis, const Tallies& tallies);

}  // namespace gridwright
