#include "app/cli/tasks.hpp"

#include <fmt/core.h>

#include <future>

#include "engine/base/text.hpp"
#include "engine/formats/solution_json.hpp"
#include "engine/platform/interruption.hpp"
#include "engine/solver/pack_solver.hpp"

namespace gridwright::cli {

std::vector<Option> TaskArguments::options(std::vector<Option> others, std::string states_help) {
  others.insert(others.end(),
                {{"--threads N", &threads, "Threads to search with (default: one for each core)", false, 1, 1024},
                 {"--max-states N", &max_states, std::move(states_help), false, 1},
                 {"--max-memory MB", &max_memory_mb,
                  "The most memory for all searches together (default: a third of the machine's)", false, 0, 1e9},
                 {"--timeout SECONDS", &timeout_seconds, "Give up on a level after this long (default: no limit)"},
                 {"--plain", &plain,
                  "Use plain breadth-first search, with no estimates or pruning: slower, for cross-checking"}});
  return LevelArguments::options(std::move(others));
}

SolveOptions TaskArguments::limits() const {
  SolveOptions chosen{.timeout_seconds = timeout_seconds, .plain = plain};
  chosen.threads = static_cast<int>(threads.value_or(core_count()));
  if (max_states) chosen.max_states = static_cast<std::uint64_t>(*max_states);
  if (max_memory_mb) {
    constexpr double kProgramMb = 16;
    const double for_searches = *max_memory_mb - std::min(kProgramMb, *max_memory_mb / 4);
    chosen.max_memory_bytes = static_cast<std::uint64_t>(for_searches * (1U << 20U));
  }
  return chosen;
}

void TaskArguments::watch(Console& console, const Task& task) const { watch_task(limits(), console, task); }

void watch_task(SolveOptions limits, Console& console, const Task& task) {
  SearchMonitor monitor;
  Progress progress;
  limits.monitor = &monitor;
  monitor.cancel = console.must_stop();

  std::future<void> running = std::async(std::launch::async, [&] { task(limits, progress); });
  while (running.wait_for(std::chrono::milliseconds(kInterruptCheckMs)) != std::future_status::ready) {
    monitor.cancel = console.must_stop();
    const int total = progress.total;
    console.show_progress(total > 0 ? fmt::format("{}: {} of {}", progress.stage.load(), progress.done.load(), total)
                                    : fmt::format("{}: {} states", progress.stage.load(), monitor.states.load()));
  }
  running.get();
}

Value cell_value(Cell cell) { return Value::list({cell.x, cell.y}); }

Value stars_value(StarThresholds stars) { return Value::object({{"three", stars.three}, {"two", stars.two}}); }

Value best_found_value(const std::vector<Action>& best_found, const ActionTable& table) {
  return best_found.empty() ? Value() : actions_value(best_found, table);
}

Result<bool> requires_only_a_win(const std::string& require) {
  if (require.empty() || require == "minimum" || require == "solvable") return require == "solvable";
  return Error{"--require", "", unknown_name("requirement", require, {"minimum", "solvable"})};
}

}  // namespace gridwright::cli
