#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/analysis/progress.hpp"

namespace gridwright {

/// What can be said of a game in progress.
struct Hint {
  std::optional<bool> winnable{};  ///< Proved either way, or nothing if a limit prevented that.
  std::vector<Action> actions{};   ///< If winnable, a way to win. Empty in a game that is already won.
  Limit limit = Limit::none;       ///< If not none, `actions` are not known to be the fewest.
  int lower_bound = 0;             ///< No win takes fewer actions.

  std::optional<Action> next() const { return actions.empty() ? std::nullopt : std::optional(actions.front()); }
  /// A sentence that does not give the next action away.
  std::string text() const;
};

Hint hint_for(const State& state, const SolveOptions& options = {});

/// Where a play went wrong.
struct FatalAction {
  enum class Kind {
    none,        ///< The game is won, or can still be, after the last action.
    found,       ///< It could be won before `actions[index]`, and not after.
    from_start,  ///< It never could be won.
    unknown,     ///< `limit` prevented a proof.
  };

  Kind kind = Kind::unknown;
  std::size_t index = 0;
  Limit limit = Limit::none;
};

FatalAction find_fatal_action(const State& start, std::span<const Action> actions, const SolveOptions& options = {},
                              Progress* progress = nullptr);

}  // namespace gridwright
