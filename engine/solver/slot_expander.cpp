#include "engine/solver/slot_expander.hpp"

#include <algorithm>

#include "engine/solver/bare_slots.hpp"
#include "engine/solver/basic_expander.hpp"
#include "engine/solver/ending_cache.hpp"

namespace gridwright {
namespace {

class SlotExpander final : public BasicExpander<SlotExpander> {
 public:
  SlotExpander(SearchSpace space, Estimates estimates)
      : BasicExpander(std::move(space), std::move(estimates)), key_(state_) {}
  SlotExpander(const SlotExpander& other) : BasicExpander(other), key_(other.key_) {}

  std::size_t key_words() const override { return key_.words(); }
  std::uint32_t key_bits() const override { return key_.bits(); }
  std::uint32_t key_revision() const override { return key_.bits(); }
  std::uint64_t bytes() const override { return table_bytes(); }

  bool expand(const AStarStore& store, std::span<const std::uint32_t> numbers, const Cutoffs& cutoffs,
              Successors& successors) override {
    const bool fits = BasicExpander::expand(store, numbers, cutoffs, successors);
    successors.is_in_doubt = slots_of(state_).is_in_doubt;
    if (fits && !successors.is_cut_short && bound_ && bound_->bytes() != 0) estimate_all(cutoffs, successors);
    return fits;
  }

 private:
  friend BasicExpander;

  void unpack() { key_.unpack(state_, current_.data(), wanted_.data()); }
  /// `follow` has done it, for the cache's sake.
  static bool pack() { return true; }
  /// Left until the children that are known have been dropped. One from the cache is not on the board anyway.
  static int estimate() { return 1; }
  static void append_walk(SearchEdge /*edge*/, std::vector<Action>& /*actions*/) {}

  void estimate_all(const Cutoffs& cutoffs, Successors& successors) {
    const std::size_t words = key_words();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < successors.children.size(); ++i) {
      Successors::Child child = successors.children[i];
      key_.unpack(state_, current_.data(), &successors.keys[i * words]);
      child.estimate = std::max(1, bound_->of(state_.world()));
      if (child.estimate >= Bound::kDead || child.actions + child.estimate >= cutoffs.upper_bound) continue;
      copy_key(current_.data(), words, &successors.keys[kept * words]);
      successors.children[kept++] = child;
    }
    successors.children.resize(kept);
  }

  void roll_back() {
    state_.world().rollback();
    slots_of(state_).rollback();
  }

  std::optional<GameStatus> step_and_pack(Action action) {
    slots_of(state_).memo = nullptr;
    const bool failed = turn_.step(state_, action).failed();
    std::optional<GameStatus> status = state_.status();
    if (failed) {
      child_ = current_;
    } else if (status == GameStatus::playing && !key_.pack(state_, current_.data(), child_.data())) {
      status.reset();
    }
    roll_back();
    return status;
  }

  template <class Visit>
  bool follow(SearchEdge edge, Visit visit) {
    if (is_out_of_time()) [[unlikely]]
      return false;
    slots_of(state_).memo = space_->remembers_endings ? endings_.begin(key_, current_) : nullptr;
    const StepOutcome outcome = turn_.step(state_, edge.action);
    bool goes_on = true;
    if (endings_.was_known()) {
      goes_on = !endings_.recall(child_) || is_same_key(child_, current_) || visit(edge);
    } else if (outcome.failed() || state_.status() == GameStatus::lost) {
      if (outcome.is_cancelled) endings_.remember_dead_end();
      if (outcome.failed()) note_fault(outcome);
    } else if (state_.status() == GameStatus::won) {
      goes_on = visit(edge);
    } else if ((goes_on = key_.pack(state_, current_.data(), child_.data()))) {
      endings_.remember(child_);
      goes_on = is_same_key(child_, current_) || visit(edge);
    }
    roll_back();
    return goes_on;
  }

  template <class Visit>
  bool each_edge(bool is_start, int actions, Visit visit) {
    set_turn(actions);
    return std::ranges::all_of(is_start ? space_->first_actions : space_->actions,
                               [&](Action action) { return follow({.action = action}, visit); });
  }

  SlotKey key_;
  EndingCache endings_;
};

}  // namespace

std::unique_ptr<Expander> make_slot_expander(SearchSpace space) {
  Estimates estimates = estimates_for(space);
  return std::make_unique<SlotExpander>(std::move(space), std::move(estimates));
}

}  // namespace gridwright
