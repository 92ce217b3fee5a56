#pragma once

#include <vector>

#include "engine/solver/expander.hpp"
#include "engine/solver/thread_pool.hpp"

namespace gridwright {

/// The expanders of one search, and the threads that run them.
class ParallelExpander {
 public:
  static constexpr std::size_t kStatesInTask = 32;
  static constexpr std::size_t kBatchWorthThreads = 8 * kStatesInTask;

  /// `spare_threads` must outlive this.
  ParallelExpander(std::unique_ptr<Expander> first, std::atomic<int>& spare_threads);
  ParallelExpander(const ParallelExpander&) = delete;
  ParallelExpander& operator=(const ParallelExpander&) = delete;
  ~ParallelExpander();

  /// The one that learns the key's layout and strengthens the bound. After the latter, call `forget_copies`.
  Expander& primary() const { return *expanders_.front(); }
  void forget_copies() { expanders_.resize(1); }

  /// The successors of a batch of states, in its order, as the primary expander alone would have found them.
  std::span<const Successors> expand(const AStarStore& store, std::span<const std::uint32_t> batch,
                                     const Expander::Cutoffs& cutoffs);

 private:
  bool expand_in_parallel(const AStarStore& store, std::span<const std::uint32_t> batch,
                          const Expander::Cutoffs& cutoffs);

  std::atomic<int>* spare_threads_;
  std::vector<std::unique_ptr<Expander>> expanders_;
  std::vector<Successors> results_;
  std::uint32_t copied_revision_ = 0;
  ThreadPool pool_;
};

}  // namespace gridwright
