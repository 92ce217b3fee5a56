#include "engine/solver/parallel_expander.hpp"

#include <algorithm>

namespace gridwright {
namespace {

std::size_t task_count(std::span<const std::uint32_t> batch) {
  return (batch.size() + ParallelExpander::kStatesInTask - 1) / ParallelExpander::kStatesInTask;
}

std::span<const std::uint32_t> task_of(std::span<const std::uint32_t> batch, std::size_t task) {
  return batch.subspan(
      task * ParallelExpander::kStatesInTask,
      std::min(ParallelExpander::kStatesInTask, batch.size() - task * ParallelExpander::kStatesInTask));
}

}  // namespace

ParallelExpander::ParallelExpander(std::unique_ptr<Expander> first, std::atomic<int>& spare_threads)
    : spare_threads_(&spare_threads) {
  expanders_.push_back(std::move(first));
}

ParallelExpander::~ParallelExpander() { *spare_threads_ += static_cast<int>(pool_.size()) - 1; }

std::span<const Successors> ParallelExpander::expand(const AStarStore& store, std::span<const std::uint32_t> batch,
                                                     const Expander::Cutoffs& cutoffs) {
  const std::size_t tasks = task_count(batch);
  results_.resize(std::max(results_.size(), tasks));
  if (int spare = spare_threads_->load(std::memory_order_relaxed);
      spare > 0 && batch.size() >= kBatchWorthThreads && pool_.size() < tasks / 2 &&
      spare_threads_->compare_exchange_strong(spare, spare - 1)) {
    pool_.add_thread();
  }
  if (pool_.size() == 1 || tasks == 1 || !expand_in_parallel(store, batch, cutoffs)) {
    for (std::size_t task = 0; task < tasks;) {
      task = primary().expand(store, task_of(batch, task), cutoffs, results_[task]) ? task + 1 : 0;
    }
  }
  return {results_.data(), tasks};
}

/// Fails if anybody had to add to the key's layout, which must happen in one order.
bool ParallelExpander::expand_in_parallel(const AStarStore& store, std::span<const std::uint32_t> batch,
                                          const Expander::Cutoffs& cutoffs) {
  const std::uint32_t revision = primary().key_revision();
  if (std::exchange(copied_revision_, revision) != revision) forget_copies();
  while (expanders_.size() <= pool_.size()) expanders_.push_back(primary().copy());
  std::atomic<bool> has_changed_layout = false;
  pool_.run(task_count(batch), [&](std::size_t task, std::size_t thread) {
    if (has_changed_layout.load(std::memory_order_relaxed)) return;
    Expander& expander = *expanders_[thread + 1];
    expander.expand(store, task_of(batch, task), cutoffs, results_[task]);
    if (expander.key_revision() != revision) has_changed_layout = true;
  });
  if (has_changed_layout) forget_copies();
  return !has_changed_layout;
}

}  // namespace gridwright
