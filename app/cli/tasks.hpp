#pragma once

#include <span>

#include "app/cli/inputs.hpp"
#include "engine/analysis/progress.hpp"
#include "engine/base/value.hpp"

namespace gridwright::cli {

using Task = std::function<void(const SolveOptions&, Progress&)>;

/// Runs a task and shows its progress until it ends. Its monitor cancels it when the console says to stop.
void watch_task(SolveOptions limits, Console& console, const Task& task);

/// The arguments of a command that runs many searches for each level.
struct TaskArguments : LevelArguments {
  std::optional<std::int64_t> threads;
  std::optional<std::int64_t> max_states;
  std::optional<double> max_memory_mb;
  std::optional<double> timeout_seconds;
  bool plain = false;

  /// Those of LevelArguments, then `others`, then the limits. `states_help` describes --max-states.
  std::vector<Option> options(std::vector<Option> others, std::string states_help);
  SolveOptions limits() const;
  /// `watch_task` under these limits.
  void watch(Console& console, const Task& task) const;
};

Value cell_value(Cell cell);
Value stars_value(StarThresholds stars);
/// The actions of a win that is not proved shortest, or null.
Value best_found_value(const std::vector<Action>& best_found, const ActionTable& table);

/// Reads a --require that is "minimum", "solvable" or empty, and says whether it is "solvable".
Result<bool> requires_only_a_win(const std::string& require);

}  // namespace gridwright::cli
