#include "engine/analysis/pruner.hpp"

#include <algorithm>
#include <limits>

namespace gridwright {

int actions_allowed(const State& start) {
  const std::optional<int> limit = start.setup().turn_limit;
  return limit ? std::max(1, *limit - start.turn()) : std::numeric_limits<int>::max();
}

Pruner::Pruner(SearchSpace& space, const Budget& budget, std::optional<int> most_actions)
    : estimates_(budget.remaining().plain || budget.spent() != Limit::none ? Estimates() : estimates_for(space)),
      most_actions_(std::min(actions_allowed(space.start), most_actions.value_or(std::numeric_limits<int>::max()))) {}

Pruner::Pruner(const Pruner& other) : most_actions_(other.most_actions_) {
  estimates_.plan = other.estimates_.plan;
  if (other.has_bound()) estimates_.bound = other.estimates_.bound->copy();
}

std::uint64_t Pruner::bytes() const {
  return (estimates_.plan ? estimates_.plan->bytes() : 0) + (has_bound() ? estimates_.bound->bytes() : 0);
}

bool Pruner::strengthen(std::uint64_t expansions, std::uint64_t most_bytes, const Budget& budget) {
  Bound* bound = estimates_.bound.get();
  if (bound == nullptr || bound->next_table_entries() == 0 || expansions < bound->expansions_for_next_table() ||
      bound->next_table_bytes() > most_bytes) {
    return false;
  }
  bound->strengthen([&budget] { return budget.spent() != Limit::none; });
  return true;
}

}  // namespace gridwright
