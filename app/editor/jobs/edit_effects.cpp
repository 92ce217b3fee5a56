#include "app/editor/jobs/edit_effects.hpp"

#include <fmt/core.h>

namespace gridwright::editor {
namespace {

bool has_known_win(const LevelMeasures& level) {
  return level.minimum() || !level.solution.best_found.empty() || level.stored_solution_wins.value_or(false);
}

std::string minimum_or_unknown(const LevelMeasures& level) {
  return level.minimum() ? std::to_string(*level.minimum()) : "unknown";
}

}  // namespace

std::vector<EditEffect> effects_between(const LevelMeasures& before, const LevelMeasures& after) {
  using Kind = EditEffect::Kind;
  if (!after.error.empty()) {
    if (!before.error.empty()) return {};
    return {{Kind::broke, (after.is_readable ? "Invalid: " : "Unreadable: ") + after.error}};
  }
  if (before.is_broken()) return {};
  if (after.is_unsolvable()) {
    if (!has_known_win(before)) return {{Kind::unknown, "Unsolvable now, and unknown before"}};
    return {{Kind::broke, before.minimum() ? fmt::format("Unsolvable, was {}", *before.minimum()) : "Unsolvable"}};
  }
  std::vector<EditEffect> effects;
  const std::string change = minimum_or_unknown(before) + " to " + minimum_or_unknown(after);
  const bool is_stored = after.stored_minimum == after.minimum() && after.stored_minimum != before.stored_minimum;
  if (!before.minimum() || !after.minimum()) {
    effects.push_back({Kind::unknown, before.minimum() || after.minimum() ? "From " + change : "Before and after"});
  } else if (before.minimum() != after.minimum() && !is_stored) {
    effects.push_back({Kind::minimum, change});
  }
  if (before.stored_solution_wins.value_or(false) && !after.stored_solution_wins.value_or(true))
    effects.push_back({Kind::solution, after.minimum() ? "Still solvable" : "No other is proved"});
  return effects;
}

}  // namespace gridwright::editor
