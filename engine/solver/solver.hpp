#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/action.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// `solved` and `unsolvable` are proofs. Anything less is `unknown`.
enum class Verdict { solved, unsolvable, unknown };
std::string_view verdict_name(Verdict verdict);

/// Why a search ended without a proof. With `chance` and `clock` it never began: see `why_no_minimum`.
/// With `win` it had the win that `SolveOptions::any_win` asks for, and with `work` it had done `max_work_after_win`.
enum class Limit { none, states, memory, time, cancelled, actions, chance, clock, win, work };
/// Whether the game has no fewest actions at all, so that a higher limit would not help.
constexpr bool means_no_minimum(Limit limit) { return limit == Limit::chance || limit == Limit::clock; }
std::string_view limit_name(Limit limit);

/// Why a PuzzleScript game has no fewest actions at all.
struct NoMinimum {
  Limit limit = Limit::chance;
  std::string reason;  ///< Such as "line 40 is random".
};
/// Nothing for a level that can be searched.
std::optional<NoMinimum> why_no_minimum(const State& state);

/// Shared with another thread, which may watch a search and cancel it.
struct SearchMonitor {
  std::atomic<bool> cancel = false;
  std::atomic<std::uint64_t> states = 0;
  std::atomic<int> depth = 0;            ///< Proved so far: no win takes fewer actions.
  std::atomic<int> shortest_found = -1;  ///< The length of the best win so far, if there is one.
};

/// A third of what the machine, a container or the process's own limits allow.
std::uint64_t default_memory_bytes();

/// How to search, and when to give up. By default only memory is limited.
struct SolveOptions {
  std::uint64_t max_states = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t max_memory_bytes = default_memory_bytes();
  std::optional<double> timeout_seconds{};
  SearchMonitor* monitor = nullptr;
  bool plain = false;  ///< Breadth-first, with no estimates and no pruning of dead ends: the reference.
  int threads = 1;     ///< The verdict, the minimum and the actions do not depend on it.
  /// Wins that take more actions are of no interest: once there is proved to be no other, the search ends as
  /// `unknown` with Limit::actions.
  std::optional<int> max_actions{};
  /// Actions that may win, such as a stored solution or a play. If they do, that is an upper bound from the outset.
  std::vector<Action> known_win{};
  bool any_win = false;  ///< Ends at the first win, as `unknown` with Limit::win unless that one is proved shortest.
  /// Once a win is known, the search ends with Limit::work after this much more work. That is counted, not timed, so it
  /// ends in the same place on every machine. A unit takes about a microsecond.
  std::optional<std::uint64_t> max_work_after_win{};
  /// The part of `max_memory_bytes` that is free, for a search that runs beside others. It does just what it would do
  /// alone, or else ends with Limit::memory, and should then be made again with no share.
  std::optional<std::uint64_t> memory_share_bytes{};

  std::uint64_t usable_bytes() const {
    return std::min(max_memory_bytes, memory_share_bytes.value_or(max_memory_bytes));
  }
};

/// What a search proved, and what it cost.
struct Solution {
  Verdict verdict = Verdict::unknown;
  Limit limit = Limit::none;
  std::vector<Action> actions;       ///< If solved, a shortest way to win, which has been replayed from the start.
  int lower_bound = 0;               ///< If unknown: proved, no win takes fewer actions than this.
  std::vector<Action> best_found{};  ///< If unknown: a replayed win within `max_actions`, not known to be shortest.
  std::uint64_t states = 0;
  std::uint64_t memory_bytes = 0;  ///< Held by the stored states at the end.
  double seconds = 0;
  /// If unsolvable, and turns that might have led to a win had to be taken back: why the first of them was.
  /// With Limit::chance or Limit::clock, why there is no minimum.
  std::string reason{};

  /// Means something only if solved.
  int minimum() const { return static_cast<int>(actions.size()); }
  /// Whether there is a win, proved shortest or not.
  bool is_solvable() const { return verdict == Verdict::solved || !best_found.empty(); }
  /// The shortest win that is known, if it is solvable.
  const std::vector<Action>& best_win() const { return verdict == Verdict::solved ? actions : best_found; }
};

/// Finds the fewest actions that win from a state, by a search over the step function.
Solution solve(const State& start, const SolveOptions& options = {});

/// The cells on which the agent can be alive at the end of a turn.
struct Reach {
  std::vector<bool> cells;    ///< By cell number.
  Limit limit = Limit::none;  ///< If not none, there may be more.
};

/// The plain search, carried on past every win.
Reach find_reach(const State& start, const SolveOptions& options = {});

}  // namespace gridwright
