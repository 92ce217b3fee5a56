#pragma once

#include <limits>
#include <span>
#include <vector>

#include "engine/solver/deadline.hpp"

namespace gridwright {

/// The shortest win that one call of `solve` has, whichever of its searches found it. It holds only what it has
/// replayed on the level itself, not on the narrowed copy that is searched.
class BestWin {
 public:
  /// Begins with the options' known win, if that is one. `start` must be playing, and outlive this.
  BestWin(const State& start, const SolveOptions& options);

  bool exists() const { return !actions_.empty(); }
  const std::vector<Action>& actions() const { return actions_; }
  /// Only wins with fewer actions are of interest.
  int to_beat() const { return exists() ? static_cast<int>(actions_.size()) : too_long_; }
  /// Whether it is the win that `SolveOptions::any_win` asks for.
  bool is_enough() const { return exists() && any_will_do_; }

  /// Keeps a search's win if it is of interest, and there is time to replay it. False if it turns out to be no win.
  [[nodiscard]] bool offer(std::span<const Action> win);

  /// Moves this win to the search's result: as the minimum if nothing shorter is left, and otherwise as `best_found`.
  void complete(Solution& solution);

 private:
  void keep(std::span<const Action> win);

  const State* start_;
  Deadline deadline_;
  SearchMonitor* monitor_;
  int too_long_ = std::numeric_limits<int>::max();
  bool any_will_do_;
  std::vector<Action> actions_;
};

}  // namespace gridwright
