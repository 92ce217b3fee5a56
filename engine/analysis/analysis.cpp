#include "engine/analysis/analysis.hpp"

#include <stdexcept>

#include "engine/analysis/cheat_search.hpp"
#include "engine/analysis/closest.hpp"
#include "engine/analysis/measures.hpp"
#include "engine/analysis/rule_use.hpp"
#include "engine/analysis/unneeded.hpp"
#include "engine/level/to_state.hpp"

namespace gridwright {
namespace {

/// The graph is a search too, and may prove what the solver's could not.
void settle_verdict(Solution& solution, const StateGraph& graph) {
  if (graph.minimum() == 0 && graph.limit() != Limit::none) return;
  const Verdict verdict = graph.minimum() > 0 ? Verdict::solved : Verdict::unsolvable;
  if (solution.verdict == Verdict::unknown) {
    solution = {verdict, Limit::none, graph.first_win()};
    solution.states = graph.size();
  } else if (solution.verdict != verdict || solution.minimum() != graph.minimum()) {
    throw std::logic_error("two searches disagree: a component or system has broken one of its promises");
  }
}

ShortestSolutions describe_shortest(const ShortestWays& ways, const Layout& layout, const Budget& budget) {
  std::optional<std::vector<double>> visits = ways.visits(budget);
  if (!visits) return {budget.spent()};
  ShortestSolutions shortest{Limit::none, ways.count(), ways.is_saturated(), *std::move(visits)};
  shortest.unvisited = layout.inner_cells();
  std::erase_if(shortest.unvisited, [&](Cell cell) { return shortest.visits[layout.level().size().number(cell)] > 0; });
  return shortest;
}

void study_states(const Layout& layout, const State& start, const Budget& budget, Analysis& analysis) {
  budget.begin("listing states");
  StateGraph graph(start, budget.with_time_share(0.6));
  settle_verdict(analysis.solution, graph);
  const Solution& solution = analysis.solution;

  budget.begin("counting solutions");
  std::optional<ShortestWays> ways;
  if (solution.verdict != Verdict::unsolvable) analysis.shortest.limit = graph.limit();
  if (solution.verdict == Verdict::solved && graph.holds_shortest()) {
    ways.emplace(graph, budget);
    analysis.shortest = {ways->limit()};
    if (ways->limit() == Limit::none) analysis.shortest = describe_shortest(*ways, layout, budget);
    if (analysis.shortest.limit != Limit::none) ways.reset();
  }

  budget.begin("finding dead ends");
  {
    const DeadEnds dead_ends(graph, budget);
    analysis.census = dead_ends.census();
    analysis.measures = take_measures(analysis, graph, dead_ends, ways ? &*ways : nullptr);
  }

  if (ways) {
    budget.begin("finding the best score");
    const std::uint64_t held = graph.bytes() + graph.size() * sizeof(std::int64_t);
    analysis.best_score =
        ways->best_score(start, budget.with_memory(budget.max_bytes() - std::min(held, budget.max_bytes())));
  } else if (solution.verdict == Verdict::solved) {
    analysis.best_score = {analysis.shortest.limit, score_after(start, solution.actions), solution.actions};
  } else if (solution.best_found.empty()) {
    budget.begin("finding the closest state");
    analysis.closest = find_closest(start, graph, budget);
  }
}

/// Where the machine has less memory than the budget, a small study still says what it saw and that it was cut short.
void study_states_that_fit(const Layout& layout, const State& start, const Budget& budget, Analysis& analysis) {
  constexpr std::uint64_t kSmallStudyBytes = std::uint64_t{256} << 10U;
  try {
    study_states(layout, start, budget, analysis);
  } catch (const std::bad_alloc&) {
    analysis = {analysis.size, start.actions(), std::move(analysis.solution)};
    study_states(layout, start, budget.with_memory(std::min(kSmallStudyBytes, budget.max_bytes())), analysis);
  }
}

/// Where the solver has proved that there is no win, every state is a dead end, seen to the end or not.
void mark_all_dead(Analysis& analysis) {
  StateCensus& census = analysis.census;
  census.dead_ends = census.states;
  census.dead_ends_by_depth = census.states_by_depth;
  census.dead_ends_by_cell = census.states_by_cell;
  std::erase_if(analysis.measures, [](const Measure& measure) { return measure.key == "dead_end_percent"; });
}

}  // namespace

Result<Analysis> analyze(const Level& level, const SolveOptions& options, Progress* progress, const Catalog& catalog) {
  const Budget budget(options, progress);
  const Result<State> start = to_state(level, catalog);
  if (!start) return start.error();
  if (const std::optional<NoMinimum> none = why_no_minimum(*start))
    return Error{"", "", "there is no minimum to analyze, as " + none->reason, Error::Kind::invalid};
  if (start->status() != GameStatus::playing)
    return Error{"", "/rules", "the rules end the game before the first action, so there is no play to analyze",
                 Error::Kind::invalid};
  const Layout layout(level, catalog);
  Analysis analysis{level.size(), start->actions()};
  const Solution& solution = analysis.solution;

  budget.begin("solving");
  analysis.solution = budget.with_time_share(0.8).solve(*start);
  study_states_that_fit(layout, *start, budget.with_time_share(0.7), analysis);
  if (solution.verdict == Verdict::unsolvable) mark_all_dead(analysis);
  analysis.cheats = search_for_cheats(level, *start, solution.verdict, budget.with_time_share(0.5), catalog);
  if (solution.verdict == Verdict::solved && start->setup().program)
    analysis.lines_fired = lines_fired(*start, solution.actions);
  analysis.unneeded.limit = solution.limit;
  if (solution.verdict == Verdict::solved) analysis.unneeded = find_unneeded(layout, *start, solution.actions, budget);
  return analysis;
}

}  // namespace gridwright
