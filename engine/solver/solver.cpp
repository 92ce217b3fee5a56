#include "engine/solver/solver.hpp"

#include <fmt/core.h>

#include <array>
#include <chrono>
#include <new>
#include <stdexcept>

#include "engine/language/program.hpp"
#include "engine/rules/state.hpp"
#include "engine/solver/best_first.hpp"
#include "engine/solver/breadth_first.hpp"
#include "engine/solver/deadline.hpp"
#include "engine/solver/memory_limit.hpp"
#include "engine/solver/work_limit.hpp"

namespace gridwright {
namespace {

/// The plain search, for a win that is shorter than the best.
std::optional<Solution> search_plainly(const State& start, SolveOptions options, const ResourceShare& share,
                                       BestWin& best) {
  const Deadline deadline(options);
  options.max_memory_bytes = share.memory_bytes;
  if (best.exists()) options.max_actions = best.to_beat() - 1;
  // It counts only states, and has no win until it ends unless it began with one.
  constexpr std::uint64_t kWorkForAState = 4;
  const std::optional<std::uint64_t> work =
      best.exists() && !share.max_work ? options.max_work_after_win : share.max_work;
  const bool is_by_work = work && *work / kWorkForAState < options.max_states;
  if (is_by_work) options.max_states = 1 + *work / kWorkForAState;
  Solution solution = search_breadth_first(start, options);
  if (is_by_work && solution.limit == Limit::states) solution.limit = Limit::work;
  if (solution.verdict != Verdict::solved) return solution;
  if (!best.offer(solution.actions)) return std::nullopt;
  return Solution{.limit = deadline.reached(),
                  .actions = {},
                  .lower_bound = solution.minimum(),
                  .states = solution.states,
                  .memory_bytes = solution.memory_bytes};
}

/// What is proved. Wins go to `best`.
Solution search(const State& start, const SolveOptions& options, const Deadline& deadline, const ResourceShare& share,
                BestWin& best) {
  if (best.is_enough()) return {.limit = Limit::win, .actions = {}, .lower_bound = 1, .states = 1};
  Attempt attempt{.setback = Setback::too_deep};
  if (!options.plain) attempt = search_best_first(start, deadline.rest_of(options), share, Detail::needed, best);
  // Pieces that were left out can keep `again` going for ever.
  if (attempt.setback == Setback::in_doubt && start.setup().program != nullptr)
    attempt = search_best_first(start, deadline.rest_of(options), share, Detail::all, best);
  if (attempt.setback == Setback::none) return std::move(attempt.solution);
  if (attempt.setback == Setback::too_deep) {
    if (std::optional<Solution> plain = search_plainly(start, deadline.rest_of(options), share, best))
      return *std::move(plain);
  }
  throw std::logic_error("a solution does not replay: a component or system has broken one of its promises");
}

Solution search_and_replay(const State& start, const SolveOptions& options, const ResourceShare& share) {
  std::optional<NoMinimum> none = why_no_minimum(start);
  Solution solution;
  if (none) solution = {.limit = none->limit, .actions = {}, .reason = std::move(none->reason)};
  if (start.status() != GameStatus::playing) {
    const Verdict verdict = start.status() == GameStatus::won ? Verdict::solved : Verdict::unsolvable;
    return none ? solution : Solution{.verdict = verdict, .actions = {}, .states = 1};
  }
  const Deadline deadline(options);
  std::optional<BestWin> best;
  try {
    best.emplace(start, options);
    if (!none) solution = search(start, options, deadline, share, *best);
  } catch (const std::bad_alloc&) {
    solution = out_of_memory();
    solution.lower_bound = none ? 0 : 1;
  }
  if (best) best->complete(solution);
  return solution;
}

}  // namespace

std::string_view verdict_name(Verdict verdict) {
  constexpr std::array<std::string_view, 3> kNames{"solved", "unsolvable", "unknown"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::string_view limit_name(Limit limit) {
  constexpr std::array<std::string_view, 10> kNames{"none",    "states", "memory", "time", "cancelled",
                                                    "actions", "chance", "clock",  "win",  "work"};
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

Solution solve(const State& start, const SolveOptions& options) { return solve_within(start, options, std::nullopt); }

Solution solve_within(const State& start, const SolveOptions& options, std::optional<std::uint64_t> max_work) {
  std::atomic<int> spare_threads = options.threads - 1;
  return solve(start, options, {options.usable_bytes(), &spare_threads, max_work});
}

Solution solve(const State& start, const SolveOptions& options, const ResourceShare& share) {
  const auto began = std::chrono::steady_clock::now();
  Solution solution = search_and_replay(start, options, share);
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
