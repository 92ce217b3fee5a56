#pragma once

#include <optional>

#include "engine/analysis/budget.hpp"
#include "engine/solver/estimates.hpp"

namespace gridwright {

/// The most actions that the turn limit allows. The first is played even at or past it.
int actions_allowed(const State& start);

/// The solver's bound, for a breadth-first walk of the analysis. A copy serves another thread.
class Pruner {
 public:
  /// Make keys for the space afterwards. With `most_actions`, longer wins do not count. A budget that asks for the
  /// plain search gets no bound.
  Pruner(SearchSpace& space, const Budget& budget, std::optional<int> most_actions);
  Pruner(const Pruner& other);
  Pruner& operator=(const Pruner&) = delete;

  bool has_bound() const { return estimates_.bound != nullptr; }
  std::uint64_t bytes() const;

  /// Whether no win goes on from a state that `depth` actions have led to from the space's start.
  bool rules_out(const World& world, int depth) {
    const int least = has_bound() ? estimates_.bound->of(world) : 0;
    return least >= Bound::kDead || std::max(1, least) > most_actions_ - depth;
  }
  /// Makes the bound's next table, if a walk of this size is worth it and it fits. Copies do not get it.
  bool strengthen(std::uint64_t expansions, std::uint64_t most_bytes, const Budget& budget);

 private:
  Estimates estimates_;
  int most_actions_;
};

}  // namespace gridwright
