#include "engine/solver/best_first.hpp"

#include <algorithm>
#include <new>

#include "engine/solver/frontier.hpp"

namespace gridwright {
namespace {

constexpr std::uint64_t kMemoryForOneTable = 4;
constexpr int kGreedyWeight = 4;
constexpr std::uint64_t kFirstGreedyExpansions = 1U << 17U;
constexpr std::uint64_t kGreedyShare = 6;

/// Proves a minimum. When that takes long or meets a limit, it spends a little on a greedy search for any win.
class BestFirst {
 public:
  BestFirst(const State& start, const SolveOptions& options, const ResourceShare& share, Detail detail, BestWin& best)
      : deadline_(options),
        options_(options),
        share_(share),
        best_(best),
        expanders_(make_expander(laid_bare(narrow(start), detail)), *share.spare_threads) {}

  Attempt run() {
    if (bound() != nullptr && bound()->of(expanders_.primary().space().start.world()) >= Bound::kDead)
      return {{.verdict = Verdict::unsolvable, .actions = {}, .states = 1}};
    try {
      prove();
      // With only a share of the memory, it will be asked again.
      const bool is_final = solution_.limit != Limit::memory || share_.memory_bytes >= options_.max_memory_bytes;
      if (setback_ == Setback::none && is_final &&
          (solution_.limit == Limit::states || solution_.limit == Limit::memory))
        search_greedily(0, solution_.states / 2);
    } catch (const std::bad_alloc&) {
      solution_.limit = Limit::memory;
    }
    return {solution_, setback_};
  }

 private:
  Bound* bound() const { return expanders_.primary().bound(); }

  std::uint64_t bytes_left(std::uint64_t taken) const {
    return share_.memory_bytes - std::min(share_.memory_bytes, expanders_.primary().bytes() + taken);
  }

  void offer(const std::vector<Action>& win) {
    if (!best_.offer(win)) setback_ = Setback::in_doubt;
  }

  void prove() {
    Frontier frontier(expanders_, deadline_, 1);
    std::uint64_t next_greedy_search = kFirstGreedyExpansions;
    for (catch_up(frontier); solution_.limit == Limit::none && !frontier.is_finished(); catch_up(frontier)) {
      solution_.limit = advance(frontier);
      if (frontier.was_too_deep()) setback_ = Setback::too_deep;
      if (frontier.is_in_doubt()) setback_ = Setback::in_doubt;
      if (setback_ == Setback::none && frontier.has_win() && frontier.win_length() < best_.to_beat())
        offer(frontier.winning_actions());
      if (solution_.limit == Limit::none && frontier.expansions() >= next_greedy_search) {
        search_greedily(frontier.bytes(), frontier.states() / kGreedyShare);
        next_greedy_search *= 4;
      }
      if (setback_ != Setback::none) return;
    }
    if (solution_.limit != Limit::none) return;
    if (frontier.has_win()) {
      solution_.lower_bound = frontier.win_length();
      solution_.limit = frontier.win_length() > options_.max_actions.value_or(frontier.win_length())
                            ? Limit::actions
                            : deadline_.reached();
    } else {
      solution_.verdict = Verdict::unsolvable;
      solution_.reason = frontier.fault();
      solution_.lower_bound = 0;
    }
  }

  Limit advance(Frontier& frontier) {
    if (options_.max_actions && frontier.lower_bound() > *options_.max_actions) return Limit::actions;
    if (best_.is_enough()) return Limit::win;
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

  void catch_up(Frontier& frontier) {
    if (best_.exists()) frontier.look_only_below(best_.to_beat());
    solution_.lower_bound = frontier.lower_bound();
    solution_.states = frontier.states();
    solution_.memory_bytes = frontier.bytes();
    if (options_.monitor == nullptr) return;
    options_.monitor->states.store(solution_.states, std::memory_order_relaxed);
    options_.monitor->depth.store(solution_.lower_bound, std::memory_order_relaxed);
  }

  void search_greedily(std::uint64_t bytes_taken, std::uint64_t most_states) {
    if (bound() == nullptr || best_.exists()) return;
    // On a copy, so that the layout that the proof learns for its keys stays its own.
    std::atomic<int> no_threads = 0;
    ParallelExpander expanders(expanders_.primary().copy(), no_threads);
    Frontier frontier(expanders, deadline_, kGreedyWeight);
    frontier.look_only_below(best_.to_beat());
    while (!frontier.is_finished() && frontier.advance(most_states, bytes_left(bytes_taken)) == Limit::none) {
    }
    if (frontier.has_win() && frontier.win_length() < best_.to_beat()) offer(frontier.winning_actions());
  }

  Deadline deadline_;
  SolveOptions options_;
  ResourceShare share_;
  BestWin& best_;
  ParallelExpander expanders_;
  Solution solution_;
  Setback setback_ = Setback::none;
};

}  // namespace

Attempt search_best_first(const State& start, const SolveOptions& options, const ResourceShare& share, Detail detail,
                          BestWin& best) {
  return BestFirst(start, options, share, detail, best).run();
}

}  // namespace gridwright
