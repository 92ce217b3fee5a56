#pragma once

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "engine/language/piece_index.hpp"
#include "engine/play/faults.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/estimates.hpp"
#include "engine/solver/expander.hpp"

namespace gridwright {

/// A walk to a tile, if walks are folded, and one more action.
struct SearchEdge {
  TileNumber tile = 0;
  Action action = Action::wait;
  int length = 1;
};

/// All of an expander that does not depend on how pieces are kept. `Derived` has `key_words` and these:
/// - `unpack()` changes the world from the key `current_` to `wanted_`, and updates `current_`.
/// - `each_edge(is_start, actions, visit)` calls `visit(SearchEdge)` with the world as each edge leaves it, until
///   that returns false.
/// - `pack()`, during a visit, puts the key in `child_`. False if keys have just become longer.
/// - `estimate()`, during a visit, gives the child's bound.
/// - `append_walk(edge, actions)` appends all of an edge but its last action.
/// - `step_and_pack(action)` plays one action, and packs the child if the game goes on. It returns the status, or
///   nothing if keys have just become longer, and leaves the world as it found it.
template <class Derived>
class BasicExpander : public Expander {
 public:
  BasicExpander& operator=(const BasicExpander&) = delete;

  std::unique_ptr<Expander> copy() const final { return std::make_unique<Derived>(static_cast<const Derived&>(*this)); }
  const SearchSpace& space() const final { return *space_; }
  const FloorPlan* plan() const final { return plan_.get(); }
  Bound* bound() const final { return bound_.get(); }

  [[gnu::flatten]] bool expand(const AStarStore& store, std::span<const std::uint32_t> numbers, const Cutoffs& cutoffs,
                               Successors& successors) override {
    successors.children.clear();
    successors.keys.clear();
    successors.postponed.clear();
    successors.win = {};
    successors.is_too_deep = false;
    successors.fault.clear();
    fault_ = cutoffs.wants_fault ? &successors.fault : nullptr;
    proof_ = cutoffs.is_exhaustive ? &store : nullptr;
    GracePeriod none(*cutoffs.deadline, 0);
    grace_ = space_->has_slow_steps() ? &none : nullptr;
    const auto is_stopped = [&] { return successors.is_cut_short = none.is_over(); };
    if (is_stopped()) return true;
    for (const std::uint32_t number : numbers) {
      if (state_.lifecycle().may_fail() && is_stopped()) return true;
      load(store, number);
      const int actions = store.actions(number);
      if (is_postponed(number, actions, cutoffs, successors)) continue;
      const auto add = [&](SearchEdge edge) {
        return add_child(store, {0, number, actions + edge.length}, cutoffs, successors);
      };
      if (!self().each_edge(number == 0, actions, add)) return is_stopped();
    }
    if (store.size() > kCachedStates) drop_known(store, successors);
    return true;
  }

  bool append_edge(const AStarStore& store, std::uint32_t parent, std::uint32_t child, GracePeriod& grace,
                   std::vector<Action>& actions) final {
    std::optional<SearchEdge> best;
    fault_ = nullptr;
    proof_ = nullptr;
    grace_ = &grace;
    const auto consider = [&](SearchEdge edge) {
      const bool is_playing = state_.status() == GameStatus::playing;
      if (is_playing && child != StateStore::kNone && !self().pack()) return false;
      const bool arrives =
          child == StateStore::kNone ? state_.status() == GameStatus::won : is_playing && child_ == wanted_;
      if (arrives && (!best || edge.length < best->length)) best = edge;
      return !best || best->length > 1;
    };
    do {
      if (grace.is_over()) return false;
      load(store, parent);
      if (child != StateStore::kNone) store.read_key(child, wanted_);
    } while (!self().each_edge(parent == 0, static_cast<int>(actions.size()), consider) &&
             !(best && best->length == 1));
    if (!best) throw std::logic_error("the same state and action gave two results: a system is not deterministic");
    if (best->length > 1) self().append_walk(*best, actions);
    actions.push_back(best->action);
    return true;
  }

  const State& visit(std::span<const Word> key, int actions) final {
    fit_keys();
    std::fill(std::ranges::copy(key, wanted_.begin()).out, wanted_.end(), 0);
    self().unpack();
    set_turn(played_ = actions);
    // Whoever reads a state whose index is behind has to copy it first.
    if (state_.setup().program) language::PieceIndex::of(state_);
    return state_;
  }

  GameStatus play(Action action, std::vector<Word>& key) final {
    std::optional<GameStatus> status;
    while (!(status = self().step_and_pack(action))) fit_keys();
    if (*status == GameStatus::playing) visit(key = child_, played_ + 1);
    return *status;
  }

 protected:
  BasicExpander(SearchSpace space, Estimates estimates)
      : space_(std::make_shared<const SearchSpace>(std::move(space))),
        plan_(std::move(estimates.plan)),
        bound_(std::move(estimates.bound)),
        state_(space_->start) {
    state_.world().attach(&journal_);
  }
  BasicExpander(const BasicExpander& other)
      : space_(other.space_),
        plan_(other.plan_),
        bound_(other.bound_ ? other.bound_->copy() : nullptr),
        state_(other.state_),
        current_(other.current_) {
    state_.world().attach(&journal_);
  }

  std::uint64_t table_bytes() const { return (plan_ ? plan_->bytes() : 0) + (bound_ ? bound_->bytes() : 0); }
  bool is_out_of_time() { return grace_ != nullptr && grace_->is_over(); }
  void set_turn(int actions) {
    if (space_->counts_turns) restore_turn(state_, space_->start.turn() + actions);
  }
  [[gnu::noinline]] void note_fault(const StepOutcome& outcome) {
    if (fault_ != nullptr && !outcome.is_cancelled) *std::exchange(fault_, nullptr) = fault_text(state_, outcome);
  }

  std::shared_ptr<const SearchSpace> space_;
  std::shared_ptr<const FloorPlan> plan_;
  std::unique_ptr<Bound> bound_;
  State state_;
  Journal journal_;
  Turn turn_;
  std::vector<Word> current_;  ///< The key of the state that the world is in.
  std::vector<Word> wanted_;
  std::vector<Word> child_;
  const AStarStore* proof_ = nullptr;  ///< The store, while expanding for an exhaustive search.

 private:
  /// Up to here the store is in the processor's cache, and a look into it is cheaper than an estimate.
  static constexpr std::uint32_t kCachedStates = 1U << 16U;

  Derived& self() { return static_cast<Derived&>(*this); }

  void fit_keys() {
    if (wanted_.size() == self().key_words()) [[likely]]
      return;
    for (std::vector<Word>* key : {&current_, &wanted_, &child_}) key->resize(self().key_words());
  }

  void load(const AStarStore& store, std::uint32_t number) {
    fit_keys();
    store.read_key(number, wanted_);
    self().unpack();
    if (bound_) bound_->enter(state_.world());
  }

  bool is_postponed(std::uint32_t number, int actions, const Cutoffs& cutoffs, Successors& successors) {
    if (number >= cutoffs.stale_below) return false;
    const int estimate = bound_->of(state_.world());
    if (actions + estimate <= cutoffs.priority) return false;
    if (actions + estimate < cutoffs.upper_bound) successors.postponed.push_back({0, number, actions, estimate});
    return true;
  }

  bool add_child(const AStarStore& store, Successors::Child child, const Cutoffs& cutoffs, Successors& successors) {
    const GameStatus status = state_.status();
    if (status == GameStatus::lost) return true;
    if (child.actions >= AStarStore::kUnreached) [[unlikely]] {
      successors.is_too_deep = true;
      return true;
    }
    if (status == GameStatus::won) {
      if (child.actions < successors.win.actions) successors.win = {child.parent, child.actions};
      return true;
    }
    if (!self().pack()) return false;
    child.hash = hash_key(child_);
    if (store.size() > kCachedStates) {
      store.prefetch_slot(child.hash);
    } else if (const std::uint32_t known = store.find(child_, child.hash);
               known != StateStore::kNone && store.actions(known) <= child.actions) {
      return true;
    }
    child.estimate = bound_ ? std::max(1, self().estimate()) : 1;
    if (child.actions + child.estimate >= cutoffs.upper_bound) return true;
    successors.children.push_back(child);
    for (const Word word : child_) successors.keys.push_back(word);
    return true;
  }

  void drop_known(const AStarStore& store, Successors& successors) {
    const std::size_t words = self().key_words();
    for (const Successors::Child& child : successors.children) store.prefetch_match(child.hash);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < successors.children.size(); ++i) {
      const Successors::Child child = successors.children[i];
      const std::uint32_t known = store.find({&successors.keys[i * words], words}, child.hash);
      if (known != StateStore::kNone && store.actions(known) <= child.actions) continue;
      for (std::size_t word = 0; word < words; ++word)
        successors.keys[kept * words + word] = successors.keys[i * words + word];
      successors.children[kept++] = child;
    }
    successors.children.resize(kept);
  }

  GracePeriod* grace_ = nullptr;  ///< Asked before every step, where steps are slow.
  std::string* fault_ = nullptr;  ///< Where the next turn that is taken back is to be explained.
  int played_ = 0;                ///< The actions that led to the state last visited.
};

}  // namespace gridwright
