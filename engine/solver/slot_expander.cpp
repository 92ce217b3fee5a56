#include "engine/solver/slot_expander.hpp"

#include <algorithm>

#include "engine/solver/bare_slots.hpp"
#include "engine/solver/basic_expander.hpp"
#include "engine/solver/ending_cache.hpp"
#include "engine/solver/slots/slot_walks.hpp"

namespace gridwright {
namespace {

class SlotExpander final : public BasicExpander<SlotExpander> {
 public:
  SlotExpander(SearchSpace space, Estimates estimates)
      : BasicExpander(std::move(space), std::move(estimates)), key_(state_), walks_(slots::SlotWalks::of(*space_)) {}
  SlotExpander(const SlotExpander& other) : BasicExpander(other), key_(other.key_), walks_(other.walks_) {}

  std::size_t key_words() const override { return key_.words(); }
  std::uint32_t key_bits() const override { return key_.bits(); }
  std::uint32_t key_revision() const override { return key_.bits(); }
  std::uint64_t bytes() const override { return table_bytes() + (walks_ ? walks_->bytes() : 0); }

  bool expand(const AStarStore& store, std::span<const std::uint32_t> numbers, const Cutoffs& cutoffs,
              Successors& successors) override {
    store_ = &store;
    const bool fits = BasicExpander::expand(store, numbers, cutoffs, successors);
    store_ = nullptr;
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
  void append_walk(SearchEdge edge, std::vector<Action>& actions) const { walks_->append_way(edge.tile, actions); }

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
    if (walks_ && !is_start && walks_->explore(slots_of(state_))) return each_folded_edge(actions, visit);
    return std::ranges::all_of(is_start ? space_->first_actions : space_->actions,
                               [&](Action action) { return follow({.action = action}, visit); });
  }

  template <class Visit>
  bool each_folded_edge(int actions, Visit visit) {
    if (store_ != nullptr) leave_to_rivals(actions);
    std::uint32_t at = walks_->stops().front().cell;
    for (const slots::SlotWalks::Stop& stop : walks_->stops()) {
      if (stop.actions == 0) continue;
      if (stop.cell != at && !move_player(std::exchange(at, stop.cell), stop.cell)) return false;
      for (std::uint32_t rest = stop.actions; rest != 0; rest &= rest - 1) {
        const Action action = space_->actions[static_cast<std::size_t>(std::countr_zero(rest))];
        if (!follow({stop.cell, action, stop.distance + 1}, visit)) return false;
      }
    }
    return true;
  }

  /// With `current_`. False if keys have just become longer.
  bool move_player(std::uint32_t from, std::uint32_t to) {
    language::SlotBoard& board = slots_of(state_);
    board.write(walks_->slot_at(to), walks_->player());
    board.write(walks_->slot_at(from), language::kVacant);
    if (!key_.pack(state_, current_.data(), child_.data())) {
      board.rollback();
      return false;
    }
    board.forget_changes();
    copy_key(child_.data(), child_.size(), current_.data());
    return true;
  }

  /// Looks for stored states that differ from this one only by a walk. The start is none, as its walks are not folded.
  void leave_to_rivals(int actions) {
    const std::span<const slots::SlotWalks::Stop> stops = walks_->stops();
    const std::size_t words = key_words();
    rival_keys_.resize(stops.size() * words);
    rival_hashes_.clear();
    for (std::uint32_t i = 0; i < stops.size(); ++i) {
      Word* key = &rival_keys_[i * words];
      copy_key(current_.data(), words, key);
      if (!key_.toggle(key, walks_->slot_at(stops.front().cell), walks_->player())) return;
      if (!key_.toggle(key, walks_->slot_at(stops[i].cell), walks_->player())) continue;
      store_->prefetch_slot(rival_hashes_.emplace_back(i, hash_key({key, words})).second);
    }
    rivals_.clear();
    std::uint32_t own = 0;
    for (const auto& [stop, hash] : rival_hashes_) {
      const std::uint32_t number = store_->find({&rival_keys_[stop * words], words}, hash);
      if (stop == 0) {
        own = number;
      } else if (number != StateStore::kNone && number != 0) {
        rivals_.push_back({stop, 2 * (store_->actions(number) - actions) + (number < own ? -1 : 1)});
      }
    }
    walks_->leave_to(rivals_);
  }

  SlotKey key_;
  std::optional<slots::SlotWalks> walks_;
  const AStarStore* store_ = nullptr;  ///< While it expands.
  std::vector<Word> rival_keys_;
  std::vector<std::pair<std::uint32_t, std::uint64_t>> rival_hashes_;  ///< With their stops.
  std::vector<slots::SlotWalks::Rival> rivals_;
  EndingCache endings_;
};

}  // namespace

std::unique_ptr<Expander> make_slot_expander(SearchSpace space) {
  Estimates estimates = estimates_for(space);
  return std::make_unique<SlotExpander>(std::move(space), std::move(estimates));
}

}  // namespace gridwright
