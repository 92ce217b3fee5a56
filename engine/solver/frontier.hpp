#pragma once

#include <functional>
#include <vector>

#include "engine/solver/crew.hpp"
#include "engine/solver/expander.hpp"
#include "engine/solver/open_list.hpp"

namespace gridwright {

/// The expanders of one search, and the threads that run them.
class Workforce {
 public:
  /// `spare_threads` must outlive this.
  Workforce(std::unique_ptr<Expander> first, std::atomic<int>& spare_threads);
  Workforce(const Workforce&) = delete;
  Workforce& operator=(const Workforce&) = delete;
  ~Workforce();

  /// The one that learns the key's layout and strengthens the bound. After the latter, call `forget_copies`.
  Expander& lead() const { return *expanders_.front(); }
  void forget_copies() { expanders_.resize(1); }

  /// The broods of a batch of states, in its order, as the lead alone would have found them.
  std::span<const Brood> expand(const NodeStore& store, std::span<const std::uint32_t> batch,
                                const Expander::Terms& terms);

 private:
  bool expand_together(const NodeStore& store, std::span<const std::uint32_t> batch, const Expander::Terms& terms);

  std::atomic<int>* spare_threads_;
  std::vector<std::unique_ptr<Expander>> expanders_;
  std::vector<Brood> broods_;
  std::uint32_t copied_revision_ = 0;
  Crew crew_;
};

/// One best-first search, which its owner advances a batch of states at a time. Batches, and the order in which their
/// children are stored, do not depend on the threads.
class Frontier {
 public:
  /// States wait by their actions so far plus `weight` times their estimate. Only with 1 is the first win a shortest.
  Frontier(Workforce& workforce, const SolveOptions& options, int weight);

  /// Whether there is nothing left that could give a shorter win, or with a higher weight, any win.
  bool is_finished() const;
  /// Returns the limit that it met. One on memory or states leaves the search unable to go on.
  Limit advance(std::uint64_t most_states, std::uint64_t most_bytes);
  /// Call when the bound has been strengthened.
  void judge_again() { judged_since_ = weight_ == 1 ? store_.size() : 0; }

  /// With a weight of 1: no win is shorter.
  int lower_bound() const;
  bool has_win() const { return win_.parent != NodeStore::kNone; }
  int win_length() const { return win_.actions; }
  std::vector<Action> winning_actions() const;
  /// Whether something was left out for being too many actions away  to store.
  bool was_too_deep() const { return was_too_deep_; }

  std::uint64_t states() const { return store_.size(); }
  std::uint64_t expansions() const { return expansions_; }
  std::uint64_t bytes() const { return store_.bytes() + open_.bytes(); }

 private:
  void take_batch();
  bool keep(const Brood& brood, std::uint64_t most_states);
  void enlist(std::uint32_t number, std::uint32_t parent, const Brood::Child& child);

  Workforce* workforce_;
  const SearchMonitor* monitor_;
  int weight_;
  NodeStore store_;
  OpenList open_;
  std::vector<std::uint32_t> batch_;
  int level_ = 1;  ///< The priority of the batch.
  bool is_cut_short_ = false;
  bool was_too_deep_ = false;
  std::uint32_t judged_since_ = 0;
  std::uint64_t expansions_ = 0;
  Brood::Win win_;
};

}  // namespace gridwright
