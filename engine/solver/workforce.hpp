#pragma once

#include <vector>

#include "engine/solver/crew.hpp"
#include "engine/solver/expander.hpp"

namespace gridwright {

/// The expanders of one search, and the threads that run them.
class Workforce {
 public:
  static constexpr std::size_t kStatesInTask = 32;
  static constexpr std::size_t kBatchWorthHiring = 8 * kStatesInTask;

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

}  // namespace gridwright
