#include "engine/solver/solver.hpp"

#include <fmt/core.h>

#include <chrono>
#include <new>
#include <stdexcept>

#include "engine/language/program.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/best_first.hpp"
#include "engine/solver/breadth_first.hpp"
#include "engine/solver/deadline.hpp"
#include "engine/solver/memory_limit.hpp"

namespace gridwright {
namespace {

/// On the level itself, not the narrowed copy that was searched. A win that there is no time to replay is given up.
/// False if it is no win there.
bool replay(State state, const Deadline& deadline, Solution& solution) {
  const bool is_solved = solution.verdict == Verdict::solved;
  GracePeriod grace(deadline);
  state.past = nullptr;
  bool goes_on = true;
  for (const Action action : is_solved ? solution.actions : solution.best_found) {
    if (grace.is_over()) {
      if (is_solved) solution.lower_bound = solution.minimum();
      solution.verdict = Verdict::unknown;
      solution.limit = deadline.reached();
      solution.actions = solution.best_found = {};
      return true;
    }
    goes_on = goes_on && state.status() == GameStatus::playing;
    step(state, action);
  }
  return goes_on && state.status() == GameStatus::won;
}

Solution search_and_replay(const State& start, const SolveOptions& options, const ResourceShare& share, Detail detail) {
  const Deadline deadline(options);
  Solution solution;
  if (start.status() == GameStatus::playing && options.plain) {
    SolveOptions within_share = options;
    within_share.max_memory_bytes = share.memory_bytes;
    solution = search_breadth_first(start, within_share);
  } else if (start.status() == GameStatus::playing) {
    solution = search_best_first(start, options, share, detail);
  } else {
    solution.verdict = start.status() == GameStatus::won ? Verdict::solved : Verdict::unsolvable;
    solution.states = 1;
  }
  if ((solution.actions.empty() && solution.best_found.empty()) || replay(start, deadline, solution)) return solution;
  // Pieces that were left out can keep `again` going for ever.
  if (detail == Detail::needed && start.setup().slot_rules != nullptr)
    return search_and_replay(start, deadline.rest_of(options), share, Detail::all);
  throw std::logic_error("a solution does not replay: a component or system has broken one of its promises");
}

}  // namespace

std::string_view verdict_name(Verdict verdict) {
  constexpr std::array<std::string_view, 3> kNames{"solved", "unsolvable", "unknown"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::string_view limit_name(Limit limit) {
  constexpr std::array<std::string_view, 9> kNames{"none",    "states", "memory", "time", "cancelled",
                                                   "actions", "chance", "clock",  "win"};
  return kNames.at(static_cast<std::size_t>(limit));
}

std::optional<NoMinimum> why_no_minimum(const State& state) {
  const language::Program* program = state.setup().program.get();
  if (program == nullptr || !program->settings().as_puzzlescript) return std::nullopt;
  if (program->has_chance) {
    return NoMinimum{Limit::chance, fmt::format("line {} is random, so the same keys do not always give the same game",
                                                program->chance_line)};
  }
  if (program->settings().realtime_interval)
    return NoMinimum{Limit::clock, "realtime_interval makes the game run on a clock, so timing counts as well as keys"};
  return std::nullopt;
}

Solution solve(const State& start, const SolveOptions& options) {
  std::atomic<int> spare_threads = options.threads - 1;
  return solve(start, options, {options.max_memory_bytes, &spare_threads});
}

Solution solve(const State& start, const SolveOptions& options, const ResourceShare& share) {
  if (std::optional<NoMinimum> none = why_no_minimum(start))
    return {.limit = none->limit, .actions = {}, .reason = std::move(none->reason)};
  const auto began = std::chrono::steady_clock::now();
  Solution solution;
  try {
    solution = search_and_replay(start, options, share, Detail::needed);
  } catch (const std::bad_alloc&) {
    solution = out_of_memory();
    solution.lower_bound = start.status() == GameStatus::playing ? 1 : 0;
  }
  solution.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  return solution;
}

Reach find_reach(const State& start, const SolveOptions& options) {
  const World& world = start.world();
  Reach reach{std::vector<bool>(world.size().area())};
  if (start.agent()) reach.cells[world.size().number(world.cell_of(start.agent()))] = true;
  if (const std::optional<NoMinimum> none = why_no_minimum(start)) return {std::move(reach.cells), none->limit};
  try {
    if (start.status() == GameStatus::playing) reach.limit = search_breadth_first(start, options, &reach.cells).limit;
  } catch (const std::bad_alloc&) {
    reach.limit = Limit::memory;
  }
  return reach;
}

}  // namespace gridwright
