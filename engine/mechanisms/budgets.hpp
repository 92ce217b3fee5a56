#pragma once

#include <cstdint>

namespace gridwright {

/// An allowance of actions or energy. It is spent as soon as the last of it is used.
struct Budget {
  std::int64_t used = 0;
  std::int64_t limit = 0;

  constexpr bool is_spent() const { return used >= limit; }
};

enum class BudgetFailure { none, out_of_energy, out_of_action_budget };

constexpr BudgetFailure budget_failure(Budget actions, Budget energy) {
  if (energy.is_spent()) return BudgetFailure::out_of_energy;
  return actions.is_spent() ? BudgetFailure::out_of_action_budget : BudgetFailure::none;
}

}  // namespace gridwright
