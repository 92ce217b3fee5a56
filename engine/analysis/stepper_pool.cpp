#include "engine/analysis/stepper_pool.hpp"

#include <algorithm>
#include <utility>

namespace gridwright {
namespace {

constexpr std::size_t kTasksForAThread = 4;

}  // namespace

StepperPool::StepperPool(const SearchSpace& space, const Pruner& pruner, int threads)
    : primary_(space, pruner), most_threads_(static_cast<std::size_t>(std::max(1, threads))) {}

void StepperPool::run(std::size_t tasks, const Work& work) {
  while (pool_.size() < std::min(most_threads_, tasks / kTasksForAThread) && pool_.add_thread()) {
  }
  if (pool_.size() > 1 && tasks > 1 && run_in_parallel(tasks, work)) return;
  for (std::size_t task = 0; task < tasks; ++task) work(primary_, task, 0);
}

/// Fails if anybody had to add to the keys' layout, which must happen in one order.
bool StepperPool::run_in_parallel(std::size_t tasks, const Work& work) {
  const std::uint32_t revision = primary_.key_revision();
  if (std::exchange(copied_revision_, revision) != revision) forget_copies();
  copies_.resize(pool_.size());
  std::atomic<bool> has_changed_layout = false;
  pool_.run(tasks, [&](std::size_t task, std::size_t thread) {
    if (has_changed_layout.load(std::memory_order_relaxed)) return;
    // Made by the thread that uses it, so that no two share a line of the cache.
    if (!copies_[thread]) copies_[thread] = std::make_unique<Stepper>(primary_);
    work(*copies_[thread], task, thread);
    if (copies_[thread]->key_revision() != revision) has_changed_layout = true;
  });
  if (has_changed_layout) forget_copies();
  return !has_changed_layout;
}

}  // namespace gridwright
