#include "engine/analysis/analysis.hpp"

#include <algorithm>

#include "engine/analysis/cheat_search.hpp"
#include "engine/analysis/closest.hpp"
#include "engine/analysis/dead_ends.hpp"
#include "engine/analysis/measures.hpp"
#include "engine/analysis/rule_use.hpp"
#include "engine/analysis/shortest_ways.hpp"
#include "engine/analysis/unneeded.hpp"
#include "engine/language/program.hpp"
#include "engine/level/to_state.hpp"
#include "engine/platform/memory.hpp"

namespace gridwright {
namespace {

bool has_score(const State& start) { return !start.setup().program || !start.setup().program->script.game; }

/// The graph is a search too, and may prove what the solver's could not.
void settle_verdict(Solution& solution, const StateGraph& graph) {
  const bool is_settled = graph.minimum() > 0 || graph.limit() == Limit::none;
  const Verdict verdict = graph.minimum() > 0 ? Verdict::solved : Verdict::unsolvable;
  if (solution.verdict != Verdict::unknown) {
    if (is_settled && (solution.verdict != verdict || solution.minimum() != graph.minimum())) report_disagreement();
    return;
  }
  if (is_settled) {
    if (solution.is_solvable() && verdict == Verdict::unsolvable) report_disagreement();
    solution = {.verdict = verdict, .actions = graph.first_win(), .states = graph.size()};
  } else if (solution.is_solvable() && graph.lower_bound() >= std::ssize(solution.best_found)) {
    solution = {.verdict = Verdict::solved, .actions = solution.best_found, .states = graph.size()};
  } else {
    solution.lower_bound = std::max(solution.lower_bound, graph.lower_bound());
  }
}

/// The figures that come from graphs of states.
class StateStudy {
 public:
  StateStudy(const Layout& layout, const State& start, const Budget& budget, Analysis& analysis)
      : layout_(&layout), start_(&start), budget_(&budget), analysis_(&analysis) {}

  void run() {
    const Solution& solution = analysis_->solution;
    budget_->begin("listing states");
    // Some memory is kept back for the states of the shortest solutions.
    graph_.emplace(*start_, budget_->with_time_share(0.6).with_memory(budget_->max_bytes() / 16 * 15));
    tallies_ = {graph_->limit(), graph_->expanded(), graph_->choices()};
    settle_verdict(analysis_->solution, *graph_);

    const bool is_solved = solution.verdict == Verdict::solved;
    const bool can_do_with_less = graph_->has_bound() || graph_->is_on_bare_slots() || graph_->holds_shortest();
    if (solution.verdict != Verdict::unsolvable) analysis_->shortest.limit = graph_->limit();
    if (is_solved && has_score(*start_))
      analysis_->best_score = {Limit::none, score_after(*start_, solution.actions), solution.actions};
    if (is_solved && graph_->holds_shortest()) {
      budget_->begin("counting solutions");
      ShortestWays ways(*start_, *graph_, *budget_);
      describe_solutions(ways);
    }
    if (!solution.is_solvable()) {
      budget_->begin("finding the closest state");
      analysis_->closest = find_closest(*start_, *graph_, budget_->with_time_share(0.7));
    }
    find_dead_ends();

    if (is_solved && analysis_->shortest.limit != Limit::none && can_do_with_less) {
      budget_->begin("counting solutions");
      describe_solutions(*ShortestWays::within(*start_, solution.minimum(), budget_->with_time_share(0.9)));
    }
    if (analysis_->best_score && analysis_->shortest.limit != Limit::none)
      analysis_->best_score->limit = analysis_->shortest.limit;
    analysis_->measures = take_measures(*analysis_, tallies_);
  }

 private:
  void describe_solutions(ShortestWays& ways) {
    if (ways.has_strayed()) report_disagreement();
    std::optional<std::vector<double>> visits = ways.limit() == Limit::none ? ways.visits(*budget_) : std::nullopt;
    ShortestSolutions& shortest = analysis_->shortest;
    if (!visits) {
      shortest = {either(ways.limit(), budget_->spent())};
      return;
    }
    shortest = {Limit::none, ways.count(), ways.is_saturated(), *std::move(visits), layout_->inner_cells()};
    std::erase_if(shortest.unvisited, [&](Cell cell) { return shortest.visits[analysis_->size.number(cell)] > 0; });
    tallies_.forced_steps = ways.forced_steps(analysis_->solution.actions);
    if (!analysis_->best_score) return;
    budget_->begin("finding the best score");
    const std::uint64_t held = std::min((graph_ ? graph_->bytes() : 0) + ways.bytes(), budget_->max_bytes());
    analysis_->best_score =
        ways.best_score(*start_, budget_->with_time_share(0.7).with_memory(budget_->max_bytes() - held));
  }

  /// The keys go first, to make room.
  void find_dead_ends() {
    budget_->begin("finding dead ends");
    const std::vector<Action>& win = analysis_->solution.best_win();
    const std::vector<std::vector<std::uint32_t>> steps = graph_->successors_along(win, *budget_);
    const bool is_large = graph_->bytes() >= StateGraph::kBytesWorthReturning;
    StateEdges edges = std::move(*graph_).take_edges();
    graph_.reset();
    if (is_large) return_free_memory();

    const DeadEnds dead_ends(std::move(edges), *start_, tallies_.limit, *budget_);
    analysis_->census = dead_ends.census();
    if (steps.size() < win.size()) return;
    tallies_.risky_steps = 0;
    for (std::size_t step = 0; step < steps.size(); ++step) {
      const auto is_fatal = [&](std::uint32_t next) { return dead_ends.is_hopeless(next, static_cast<int>(step) + 1); };
      *tallies_.risky_steps += std::ranges::any_of(steps[step], is_fatal) ? 1 : 0;
    }
  }

  const Layout* layout_;
  const State* start_;
  const Budget* budget_;
  Analysis* analysis_;
  std::optional<StateGraph> graph_;
  Tallies tallies_;
};

/// Where the machine has less memory than the budget, a small study still says what it saw and that it was cut short.
void study_states_that_fit(const Layout& layout, const State& start, const Budget& budget, Analysis& analysis) {
  constexpr std::uint64_t kSmallStudyBytes = std::uint64_t{256} << 10U;
  try {
    StateStudy(layout, start, budget, analysis).run();
  } catch (const std::bad_alloc&) {
    analysis = {analysis.size, start.actions(), std::move(analysis.solution)};
    const Budget small = budget.with_memory(std::min(kSmallStudyBytes, budget.max_bytes()));
    StateStudy(layout, start, small, analysis).run();
  }
  if (analysis.census.states * sizeof(Word) >= StateGraph::kBytesWorthReturning) return_free_memory();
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
  if (solution.memory_bytes >= StateGraph::kBytesWorthReturning) return_free_memory();
  study_states_that_fit(layout, *start, budget.with_time_share(0.7), analysis);
  if (solution.verdict == Verdict::unsolvable) mark_all_dead(analysis);
  analysis.cheats = search_for_cheats(level, *start, solution.verdict, budget.with_time_share(0.5), catalog,
                                      static_cast<int>(solution.best_win().size()));
  if (solution.verdict == Verdict::solved && start->setup().program)
    analysis.lines_fired = lines_fired(*start, solution.actions);
  analysis.unneeded.limit = solution.limit;
  if (solution.verdict == Verdict::solved) analysis.unneeded = find_unneeded(layout, *start, solution.actions, budget);
  return analysis;
}

}  // namespace gridwright
