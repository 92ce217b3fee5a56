#include "engine/playtest/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/play/game_keys.hpp"
#include "engine/play/reducer.hpp"
#include "engine/playtest/stretches.hpp"
#include "engine/playtest/summary.hpp"
#include "engine/playtest/trace.hpp"

namespace gridwright::playtest {
namespace {

bool is_cancelled(const ReportOptions& options) { return options.monitor != nullptr && options.monitor->cancel; }

/// Calls `work` for each number below `count`, until the report is cancelled.
template <class Work>
void run_stage(const char* stage, std::size_t count, const ReportOptions& options, Work work) {
  for (std::size_t i = 0; i < count && !is_cancelled(options); ++i) {
    if (options.progress != nullptr) {
      options.progress->stage = stage;
      options.progress->done = static_cast<int>(i);
      options.progress->total = static_cast<int>(count);
    }
    work(i);
  }
}

/// Earliest first, and so the same whatever the order of the files.
std::vector<SharedAttempt> in_order_of_play(std::span<const SharedAttempt> attempts) {
  std::vector<SharedAttempt> sorted(attempts.begin(), attempts.end());
  std::ranges::stable_sort(sorted, {},
                           [](const SharedAttempt& attempt) { return std::tie(attempt->started, attempt->player_id); });
  return sorted;
}

Result<Trace> trace_with_seed(const Level& level, const Play& start, const SharedAttempt& attempt, Winnability* states,
                              const ReportOptions& options, const Catalog& catalog) {
  if (attempt->seed == level.seed || !may_have_chance(start.state))
    return trace_attempt(start, attempt, states, options.monitor);
  Result<Play> other = start_for(level, *attempt, catalog);
  if (!other) return other.error().in_file(attempt->file);
  Result<Trace> trace = trace_attempt(*std::move(other), attempt, states, options.monitor);
  if (trace && states != nullptr) {
    trace->report.is_comparable = false;
    trace->report.notes.push_back(fmt::format("its seed is {}, and the level's is {}", attempt->seed, level.seed));
  }
  return trace;
}

/// Small searches for all come first, so that a few hard states cannot use up everybody's share.
void search_traces(const std::vector<Trace>& traces, Winnability& states, const ReportOptions& options) {
  constexpr std::uint64_t kGrowth = 16;
  for (std::uint64_t limit = std::min<std::uint64_t>(2000, options.max_states);;) {
    run_stage("searching from attempts", traces.size(), options, [&](std::size_t i) {
      for (const std::vector<Winnability::Node>& line : lines_of(traces[i])) states.settle(line, limit);
    });
    if (limit == options.max_states) return;
    limit = limit > options.max_states / kGrowth ? options.max_states : limit * kGrowth;
  }
}

void find_minimum(const Level& level, const State& start, Winnability& states, LevelReport& report) {
  const Winnability::Node root = states.add(start);
  if (level.solution) states.add_win(root, *level.solution);
  const Solution solution = states.solve_fully(root);
  report.verdict = solution.verdict;
  if (solution.verdict == Verdict::solved) report.minimum = solution.minimum();
  if (solution.verdict == Verdict::unsolvable) report.why_no_proofs = "the level has no win at all";
}

void mark_where_stood(const Trace& trace, HeatMap& heat) {
  for (const Step& step : trace.steps) {
    const bool counts = step.effect == Effect::move || &step == &trace.steps.front();
    if (counts && step.cell && heat.size.contains(*step.cell)) ++heat.stood[heat.size.number(*step.cell)];
  }
}

}  // namespace

Result<LevelReport> report_level(const Level& level, std::span<const SharedAttempt> attempts,
                                 const ReportOptions& options, const Catalog& catalog) {
  const Result<Play> start = Reducer::init(level, {}, catalog);
  if (!start) return start.error();
  const std::vector<int> zeros(start->state.world().size().area());
  LevelReport report{.heat = {start->state.world().size(), zeros, zeros, zeros, zeros}};
  Winnability known(options);
  const std::optional<NoMinimum> no_minimum = why_no_minimum(start->state);
  Winnability* states = no_minimum ? nullptr : &known;
  if (no_minimum) report.why_no_proofs = no_minimum->reason;

  const std::vector<SharedAttempt> sorted = in_order_of_play(attempts);
  std::vector<Trace> traces;
  run_stage("replaying attempts", sorted.size(), options, [&](std::size_t i) {
    Result<Trace> trace = trace_with_seed(level, *start, sorted[i], states, options, catalog);
    if (trace) return traces.push_back(*std::move(trace));
    report.problems.push_back(trace.error());
  });
  if (states != nullptr) {
    run_stage("finding the minimum", 1, options,
              [&](std::size_t) { find_minimum(level, start->state, known, report); });
    search_traces(traces, known, options);
  }
  MoveTeller tell(start->state.actions(), states);
  run_stage("naming moves", traces.size(), options, [&](std::size_t i) {
    find_stretches(traces[i], states, tell);
    mark_where_stood(traces[i], report.heat);
    report.attempts.push_back(std::move(traces[i].report));
  });
  summarise(report);
  report.states = known.states_searched();
  report.is_cancelled = is_cancelled(options);
  return report;
}

}  // namespace gridwright::playtest
