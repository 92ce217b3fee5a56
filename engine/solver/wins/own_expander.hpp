#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>

#include "engine/solver/expander.hpp"

namespace gridwright {

/// The work of one slice of a WinFinder.
inline constexpr std::uint64_t kSliceWork = 1000;

/// What it takes to expand one state, in a WinFinder's units. It is a guess from the level's size, but the same for the
/// proof as for the finders that expand as it does, so their shares come out right.
inline std::uint64_t expansion_work(const Expander& expander) {
  const SearchSpace& space = expander.space();
  const std::uint64_t step_halves = 1 + (space.has_slow_rules ? 2 : 0) + space.start.world().live_count() / 32;
  const std::uint64_t steps = 1 + space.actions.size() * step_halves / 2;
  const FloorPlan* plan = expander.plan();
  return plan == nullptr ? steps : steps + plan->count() / 64 + plan->deliveries() * (48 + plan->deliveries()) / 64;
}

/// A copy of the proof's expander for one finder, so that the layout that the proof learns for its keys stays its own.
class OwnExpander {
 public:
  explicit OwnExpander(const Expander& primary)
      : expander_(primary.copy()), shared_bytes_(expander_->bytes()), work_(expansion_work(primary)) {}

  Expander& operator*() const { return *expander_; }
  Expander* operator->() const { return expander_.get(); }
  std::uint64_t work() const { return work_; }
  /// About what its world takes, and what its tables have grown by. The rest of those is shared.
  std::uint64_t bytes() const {
    constexpr std::uint64_t kBytesForACell = 32;
    const std::uint64_t world = expander_->space().start.world().size().area() * kBytesForACell;
    return world + std::max(expander_->bytes(), shared_bytes_) - shared_bytes_;
  }

  /// The successors on the way to wins in fewer than `to_beat` actions. Null at the deadline.
  const Successors* expand(const AStarStore& store, std::span<const std::uint32_t> numbers, int to_beat,
                           const Deadline& deadline) {
    const Expander::Cutoffs cutoffs{.upper_bound = std::min(to_beat, expander_->too_many_actions()),
                                    .deadline = &deadline};
    while (!expander_->expand(store, numbers, cutoffs, successors_)) {
    }
    return successors_.is_cut_short ? nullptr : &successors_;
  }
  std::span<const Word> key_of_child(std::size_t index) const {
    return std::span(successors_.keys).subspan(index * expander_->key_words(), expander_->key_words());
  }

 private:
  std::unique_ptr<Expander> expander_;
  std::uint64_t shared_bytes_;
  std::uint64_t work_;
  Successors successors_;
};

}  // namespace gridwright
