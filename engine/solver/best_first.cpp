#include "engine/solver/best_first.hpp"

#include <algorithm>
#include <new>
#include <optional>

#include "engine/solver/frontier.hpp"
#include "engine/solver/wins/portfolio.hpp"

namespace gridwright {
namespace {

constexpr std::uint64_t kMemoryForOneTable = 4;

/// Proves a minimum, and gives the portfolio its turns.
class BestFirst {
 public:
  BestFirst(const State& start, const SolveOptions& options, const ResourceShare& share, Detail detail, BestWin& best)
      : deadline_(options),
        options_(options),
        share_(share),
        best_(best),
        expanders_(make_expander(laid_bare(narrow(start), detail)), *share.spare_threads),
        portfolio_(expanders_.primary(), options, best) {}

  Attempt run() {
    if (bound() != nullptr && bound()->of(expanders_.primary().space().start.world()) >= Bound::kDead)
      return {{.verdict = Verdict::unsolvable, .actions = {}, .states = 1}};
    try {
      prove();
      // With only a share of the memory, it will be asked again.
      const bool has_all_memory = share_.memory_bytes >= options_.max_memory_bytes;
      if (solution_.limit == Limit::states || (solution_.limit == Limit::memory && has_all_memory)) {
        portfolio_.earn_last_turn();
        if (const Limit limit = find_wins(0); limit != Limit::none) solution_.limit = limit;
      }
    } catch (const std::bad_alloc&) {
      solution_.limit = Limit::memory;
    }
    return {solution_, setback_};
  }

 private:
  Bound* bound() const { return expanders_.primary().bound(); }

  std::uint64_t bytes_left(std::uint64_t of, std::uint64_t taken) const {
    return of - std::min(of, expanders_.primary().bytes() + taken);
  }

  void prove() {
    Frontier frontier(expanders_, deadline_);
    for (catch_up(frontier); solution_.limit == Limit::none && !frontier.is_finished(); catch_up(frontier)) {
      const std::uint64_t expansions = frontier.expansions();
      solution_.limit = advance(frontier);
      if (frontier.was_too_deep()) setback_ = Setback::too_deep;
      if (frontier.is_in_doubt()) setback_ = Setback::in_doubt;
      if (setback_ == Setback::none && frontier.has_win() && frontier.win_length() < best_.to_beat() &&
          !best_.offer(frontier.winning_actions()))
        setback_ = Setback::in_doubt;
      portfolio_.earn_for_batch(frontier.expansions() - expansions);
      // One batch can double the store.
      if (solution_.limit == Limit::none && !frontier.is_finished()) solution_.limit = find_wins(2 * frontier.bytes());
      if (setback_ != Setback::none) return;
    }
    if (solution_.limit == Limit::none) conclude(frontier);
  }

  /// Nothing is left that could be shorter than the frontier's win, or the best.
  void conclude(const Frontier& frontier) {
    if (frontier.has_win()) {
      solution_.lower_bound = frontier.win_length();
      const bool is_too_long = options_.max_actions && frontier.win_length() > *options_.max_actions;
      solution_.limit = is_too_long ? Limit::actions : deadline_.reached();
    } else {
      solution_.reason = frontier.fault();
      solution_.verdict = Verdict::unsolvable;
      solution_.lower_bound = 0;
    }
  }

  Limit advance(Frontier& frontier) {
    if (options_.max_actions && frontier.lower_bound() > *options_.max_actions) return Limit::actions;
    if (work_at_win_ && options_.max_work_after_win &&
        portfolio_.work() - *work_at_win_ >= *options_.max_work_after_win)
      return Limit::work;
    if (share_.max_work && portfolio_.work() >= *share_.max_work) return Limit::work;
    if (wants_table(frontier)) {
      const std::uint64_t needed = frontier.bytes() + bound()->next_table_bytes();
      portfolio_.fit_in(bytes_left(options_.max_memory_bytes, needed + frontier.bytes()));
      if (needed + portfolio_.bytes() > bytes_left(share_.memory_bytes, 0)) return Limit::memory;
      portfolio_.earn_for_table(bound()->expansions_for_next_table());
      expanders_.forget_copies();
      bound()->strengthen([this] { return deadline_.reached() != Limit::none; });
      frontier.mark_estimates_stale();
    }
    if (const Limit limit = deadline_.reached(); limit != Limit::none) return limit;
    return frontier.advance(options_.max_states, bytes_left(share_.memory_bytes, portfolio_.bytes()));
  }

  /// This goes by the whole limit, so that a smaller share cannot lead to other actions.
  bool wants_table(const Frontier& frontier) const {
    return bound() != nullptr && bound()->next_table_entries() != 0 &&
           frontier.expansions() >= bound()->expansions_for_next_table() &&
           bound()->next_table_bytes() <= options_.max_memory_bytes / kMemoryForOneTable;
  }

  /// Lets the portfolio do the work that it has earned, in the memory that the proof can spare of the whole limit.
  Limit find_wins(std::uint64_t proof_bytes) {
    while (setback_ == Setback::none && (portfolio_.bytes() != 0 || portfolio_.is_due())) {
      // A slice may make a finder's own tables half as large again.
      portfolio_.fit_in(bytes_left(options_.max_memory_bytes, proof_bytes) / 3 * 2);
      if (!portfolio_.is_due()) break;
      if (portfolio_.bytes() > bytes_left(share_.memory_bytes, proof_bytes / 2)) return Limit::memory;
      if (const Limit limit = deadline_.reached(); limit != Limit::none) return limit;
      if (!portfolio_.advance(deadline_)) setback_ = Setback::in_doubt;
    }
    return best_.is_enough() ? Limit::win : Limit::none;
  }

  void catch_up(Frontier& frontier) {
    if (best_.exists()) frontier.look_only_below(best_.to_beat());
    if (best_.exists() && !work_at_win_) work_at_win_ = portfolio_.work();
    solution_.lower_bound = frontier.lower_bound();
    solution_.states = frontier.states();
    solution_.memory_bytes = frontier.bytes();
    if (options_.monitor == nullptr) return;
    options_.monitor->states.store(solution_.states, std::memory_order_relaxed);
    options_.monitor->depth.store(solution_.lower_bound, std::memory_order_relaxed);
  }

  Deadline deadline_;
  SolveOptions options_;
  ResourceShare share_;
  BestWin& best_;
  ParallelExpander expanders_;
  Portfolio portfolio_;
  std::optional<std::uint64_t> work_at_win_;
  Solution solution_;
  Setback setback_ = Setback::none;
};

}  // namespace

Attempt search_best_first(const State& start, const SolveOptions& options, const ResourceShare& share, Detail detail,
                          BestWin& best) {
  return BestFirst(start, options, share, detail, best).run();
}

}  // namespace gridwright
