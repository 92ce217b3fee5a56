#include "engine/solver/best_first.hpp"

#include <algorithm>
#include <new>

#include "engine/solver/breadth_first.hpp"
#include "engine/solver/frontier.hpp"

namespace gridwright {
namespace {

constexpr std::uint64_t kMemoryForOneTable = 4;
constexpr int kGreedyWeight = 4;
constexpr double kFirstGreedySeconds = 2;
constexpr double kFirstGreedyOfTimeout = 0.7;
constexpr double kNoDeadline = 1e9;
constexpr double kGreedyTimeShare = 1.0 / 6;

/// Proves a minimum. When that takes long or meets a limit, it spends a little on a greedy search for any win, which
/// has no bearing on the proof.
class BestFirst {
 public:
  BestFirst(const State& start, const SolveOptions& options, const ResourceShare& share, Detail detail)
      : deadline_(options),
        options_(options),
        share_(share),
        expanders_(make_expander(laid_bare(narrow(start), detail)), *share.spare_threads) {}

  bool is_in_doubt() const { return is_in_doubt_; }

  /// Nothing if the level is too deep for this search, or if it is in doubt.
  std::optional<Solution> run() {
    if (bound() != nullptr && bound()->of(expanders_.primary().space().start.world()) >= Bound::kDead) {
      solution_.verdict = Verdict::unsolvable;
      solution_.states = 1;
      return solution_;
    }
    try {
      if (!prove()) return std::nullopt;
      if (solution_.limit == Limit::states || solution_.limit == Limit::memory) {
        // With only a share of the memory, it will be asked again.
        if (solution_.limit == Limit::memory && share_.memory_bytes < options_.max_memory_bytes) return solution_;
        search_greedily_after_limit();
      }
    } catch (const std::bad_alloc&) {
      solution_.limit = Limit::memory;
    }
    if (is_shortest(solution_.best_found) && solution_.limit == Limit::time)
      mark_solved(std::move(solution_.best_found));
    return solution_;
  }

 private:
  Bound* bound() const { return expanders_.primary().bound(); }
  double seconds() const { return deadline_.seconds(); }

  std::uint64_t bytes_left(std::uint64_t taken) const {
    return share_.memory_bytes - std::min(share_.memory_bytes, expanders_.primary().bytes() + taken);
  }

  bool prove() {
    Frontier frontier(expanders_, deadline_, 1);
    double next_greedy_search =
        std::min(kFirstGreedySeconds, kFirstGreedyOfTimeout * options_.timeout_seconds.value_or(kNoDeadline));
    for (note_progress(frontier); solution_.limit == Limit::none && !frontier.is_finished(); note_progress(frontier)) {
      solution_.limit = advance(frontier);
      is_in_doubt_ = frontier.is_in_doubt();
      if (frontier.was_too_deep() || is_in_doubt_) return false;
      if (solution_.limit == Limit::none && seconds() >= next_greedy_search) {
        if (!frontier.has_win())
          search_greedily(frontier.bytes(), options_.max_states, seconds() * (1 + kGreedyTimeShare));
        next_greedy_search *= 4;
      }
    }
    if (solution_.limit != Limit::none) {
      if (frontier.has_win() && solution_.limit != Limit::actions) keep_if_shortest(frontier.winning_actions());
    } else if (!frontier.has_win()) {
      solution_.verdict = Verdict::unsolvable;
      solution_.reason = frontier.fault();
      solution_.lower_bound = 0;
    } else if (frontier.win_length() > options_.max_actions.value_or(frontier.win_length())) {
      solution_.limit = Limit::actions;
    } else if (std::vector<Action> actions = frontier.winning_actions(); !actions.empty()) {
      mark_solved(std::move(actions));
    } else {
      solution_.limit = deadline_.reached();
    }
    return true;
  }

  Limit advance(Frontier& frontier) {
    if (options_.max_actions && frontier.lower_bound() > *options_.max_actions) return Limit::actions;
    // Whether a table is wanted goes by the whole limit, so that a smaller share cannot lead to other actions.
    const std::uint64_t entries = bound() != nullptr ? bound()->next_table_entries() : 0;
    if (entries != 0 && frontier.expansions() >= bound()->expansions_for_next_table() &&
        bound()->next_table_bytes() <= options_.max_memory_bytes / kMemoryForOneTable) {
      if (bound()->next_table_bytes() > bytes_left(frontier.bytes())) return Limit::memory;
      expanders_.forget_copies();
      bound()->strengthen([this] { return deadline_.reached() != Limit::none; });
      frontier.mark_estimates_stale();
    }
    const Limit limit = deadline_.reached();
    return limit != Limit::none ? limit : frontier.advance(options_.max_states, bytes_left(0));
  }

  void note_progress(const Frontier& frontier) {
    solution_.lower_bound = frontier.lower_bound();
    solution_.states = frontier.states();
    solution_.memory_bytes = frontier.bytes();
    if (options_.monitor == nullptr) return;
    options_.monitor->states.store(solution_.states, std::memory_order_relaxed);
    options_.monitor->depth.store(solution_.lower_bound, std::memory_order_relaxed);
  }

  void search_greedily(std::uint64_t bytes_taken, std::uint64_t most_states, double until_seconds) {
    if (bound() == nullptr || !solution_.best_found.empty() || options_.max_actions) return;
    // On a copy, so that the layout that the proof learns for its keys stays its own.
    std::atomic<int> no_threads = 0;
    ParallelExpander expanders(expanders_.primary().copy(), no_threads);
    Frontier frontier(expanders, deadline_, kGreedyWeight);
    while (!frontier.is_finished() && seconds() < until_seconds &&
           frontier.advance(most_states, bytes_left(bytes_taken)) == Limit::none) {
    }
    if (frontier.has_win()) keep_if_shortest(frontier.winning_actions());
  }

  /// A win that was found by the clock must not decide the verdict under a limit that has nothing to do with time.
  void search_greedily_after_limit() {
    std::vector<Action> earlier = std::exchange(solution_.best_found, {});
    search_greedily(0, solution_.states / 2, options_.timeout_seconds.value_or(kNoDeadline));
    if (is_shortest(solution_.best_found)) return mark_solved(std::move(solution_.best_found));
    if (!earlier.empty()) keep_if_shortest(std::move(earlier));
  }

  bool is_shortest(const std::vector<Action>& win) const {
    return !win.empty() && std::ssize(win) == solution_.lower_bound;
  }

  void keep_if_shortest(std::vector<Action> actions) {
    if (actions.empty() || (!solution_.best_found.empty() && solution_.best_found.size() <= actions.size())) return;
    if (options_.monitor != nullptr) options_.monitor->shortest_found = static_cast<int>(actions.size());
    solution_.best_found = std::move(actions);
  }

  void mark_solved(std::vector<Action> actions) {
    solution_.verdict = Verdict::solved;
    solution_.limit = Limit::none;
    solution_.lower_bound = 0;
    solution_.actions = std::move(actions);
    solution_.best_found.clear();
  }

  Deadline deadline_;
  SolveOptions options_;
  ResourceShare share_;
  ParallelExpander expanders_;
  Solution solution_;
  bool is_in_doubt_ = false;
};

}  // namespace

Solution search_best_first(const State& start, const SolveOptions& options, const ResourceShare& share, Detail detail) {
  const Deadline deadline(options);
  std::optional<BestFirst> search(std::in_place, start, options, share, detail);
  if (std::optional<Solution> solution = search->run()) return *std::move(solution);
  const bool is_in_doubt = search->is_in_doubt();
  search.reset();
  SolveOptions rest = deadline.rest_of(options);
  if (is_in_doubt) return search_best_first(start, rest, share, Detail::all);
  rest.max_memory_bytes = share.memory_bytes;
  return search_breadth_first(start, rest);
}

}  // namespace gridwright
