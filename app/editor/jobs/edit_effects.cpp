#include "app/editor/jobs/edit_effects.hpp"

#include <fmt/core.h>

namespace gridwright::editor {
namespace {

bool has_known_win(const LevelMeasures& level) {
  return level.best_length() || level.stored_solution_wins.value_or(false);
}

std::string minimum_or_unknown(const LevelMeasures& level) {
  if (!level.best_length()) return "unknown";
  return fmt::format("{}{}", level.minimum() ? "" : "at most ", *level.best_length());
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
    // A level that was only solvable, and is won as quickly now, has nothing to tell.
    if (before.minimum() || !before.best_length() || after.best_length() != before.best_length())
      effects.push_back(
          {Kind::unknown, before.best_length() || after.best_length() ? "From " + change : "Before and after"});
  } else if (before.minimum() != after.minimum() && !is_stored) {
    effects.push_back({Kind::minimum, change});
  }
  if (before.stored_solution_wins.value_or(false) && !after.stored_solution_wins.value_or(true))
    effects.push_back({Kind::solution, after.best_length() ? "Still solvable" : "No other is proved"});
  return effects;
}

}  // namespace gridwright::editor
