#include "engine/solver/workforce.hpp"

#include <algorithm>

namespace gridwright {
namespace {

std::size_t task_count(std::span<const std::uint32_t> batch) {
  return (batch.size() + Workforce::kStatesInTask - 1) / Workforce::kStatesInTask;
}

std::span<const std::uint32_t> task_of(std::span<const std::uint32_t> batch, std::size_t task) {
  return batch.subspan(task * Workforce::kStatesInTask,
                       std::min(Workforce::kStatesInTask, batch.size() - task * Workforce::kStatesInTask));
}

}  // namespace

Workforce::Workforce(std::unique_ptr<Expander> first, std::atomic<int>& spare_threads)
    : spare_threads_(&spare_threads) {
  expanders_.push_back(std::move(first));
}

Workforce::~Workforce() { *spare_threads_ += static_cast<int>(crew_.hands()) - 1; }

std::span<const Brood> Workforce::expand(const NodeStore& store, std::span<const std::uint32_t> batch,
                                         const Expander::Terms& terms) {
  const std::size_t tasks = task_count(batch);
  broods_.resize(std::max(broods_.size(), tasks));
  if (int spare = spare_threads_->load(std::memory_order_relaxed);
      spare > 0 && batch.size() >= kBatchWorthHiring && crew_.hands() < tasks / 2 &&
      spare_threads_->compare_exchange_strong(spare, spare - 1)) {
    crew_.hire();
  }
  if (crew_.hands() == 1 || tasks == 1 || !expand_together(store, batch, terms)) {
    for (std::size_t task = 0; task < tasks;) {
      task = lead().expand(store, task_of(batch, task), terms, broods_[task]) ? task + 1 : 0;
    }
  }
  return {broods_.data(), tasks};
}

/// Fails if anybody had to add to the key's layout, which must happen in one order.
bool Workforce::expand_together(const NodeStore& store, std::span<const std::uint32_t> batch,
                                const Expander::Terms& terms) {
  const std::uint32_t revision = lead().key().revision();
  if (std::exchange(copied_revision_, revision) != revision) forget_copies();
  while (expanders_.size() <= crew_.hands()) expanders_.push_back(std::make_unique<Expander>(lead()));
  std::atomic<bool> has_learnt = false;
  crew_.run(task_count(batch), [&](std::size_t task, std::size_t hand) {
    if (has_learnt.load(std::memory_order_relaxed)) return;
    Expander& expander = *expanders_[hand + 1];
    expander.expand(store, task_of(batch, task), terms, broods_[task]);
    if (expander.key().revision() != revision) has_learnt = true;
  });
  if (has_learnt) forget_copies();
  return !has_learnt;
}

}  // namespace gridwright
