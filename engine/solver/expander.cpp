#include "engine/solver/expander.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/play/faults.hpp"
#include "engine/solver/bare_slots.hpp"

namespace gridwright {
namespace {

/// Up to here the store is in the processor's cache, and a look into it is cheaper than an estimate.
constexpr std::uint32_t kCachedStates = 1U << 16U;

}  // namespace

Expander::Expander(const SearchSpace& space, const FloorPlan* plan, std::unique_ptr<Bound> bound,
                   std::optional<WalkMap> walks)
    : space_(&space),
      plan_(plan),
      state_(space.start),
      filter_(space),
      key_(space),
      bound_(std::move(bound)),
      walks_(std::move(walks)) {
  if (is_bare(state_)) slot_key_.emplace(state_);
  state_.world().attach(&journal_);
}

Expander::Expander(const Expander& other)
    : space_(other.space_),
      plan_(other.plan_),
      state_(other.state_),
      filter_(other.filter_),
      key_(other.key_),
      slot_key_(other.slot_key_),
      bound_(other.bound_ ? other.bound_->copy() : nullptr),
      walks_(other.walks_),
      current_(other.current_) {
  state_.world().attach(&journal_);
}

int Expander::too_many_actions() const {
  const std::optional<int> limit = state_.setup().turn_limit;
  return limit ? std::clamp(*limit - space_->start.turn(), 1, Bound::kDead - 1) + 1 : Bound::kDead;
}

inline void Expander::load(const AStarStore& store, std::uint32_t number) {
  if (wanted_.size() != key_words()) [[unlikely]] {
    for (std::vector<Word>* key : {&current_, &wanted_, &child_}) key->resize(key_words());
  }
  store.read_key(number, wanted_);
  if (slot_key_) return slot_key_->unpack(state_, current_.data(), wanted_.data());
  key_.unpack(state_.world(), current_.data(), wanted_.data());
  if (bound_) bound_->enter(state_.world());
}

inline void Expander::set_turn(int actions) {
  if (space_->counts_turns) restore_turn(state_, space_->start.turn() + actions);
}

[[gnu::noinline]] void Expander::note_fault(const StepOutcome& outcome) {
  if (fault_ != nullptr && !outcome.is_cancelled) *std::exchange(fault_, nullptr) = fault_text(state_, outcome);
}

/// A child that is still being played is packed here, for the cache's sake.
template <class Visit>
inline bool Expander::follow_on_slots(Edge edge, Visit visit) {
  language::SlotBoard& board = slots_of(state_);
  board.memo = space_->remembers_endings ? endings_.begin(*slot_key_, current_) : nullptr;
  const StepOutcome outcome = turn_.step(state_, edge.action);
  bool goes_on = true;
  if (endings_.was_known()) {
    goes_on = !endings_.recall(child_) || is_same_key(child_, current_) || visit(edge);
  } else if (outcome.failed() || state_.status() == GameStatus::lost) {
    if (outcome.is_cancelled) endings_.remember_dead_end();
    if (outcome.failed()) note_fault(outcome);
  } else if (state_.status() == GameStatus::won) {
    goes_on = visit(edge);
  } else if ((goes_on = slot_key_->pack(state_, current_.data(), child_.data()))) {
    endings_.remember(child_);
    goes_on = is_same_key(child_, current_) || visit(edge);
  }
  state_.world().rollback();
  board.rollback();
  return goes_on;
}

template <class Visit>
inline bool Expander::follow(Edge edge, Visit visit) {
  if (grace_ != nullptr && grace_->is_over()) [[unlikely]] {
    state_.world().rollback();
    return false;
  }
  if (slot_key_) return follow_on_slots(edge, visit);
  const std::size_t before = journal_.size();
  if (const StepOutcome outcome = turn_.step(state_, edge.action); outcome.failed()) [[unlikely]]
    note_fault(outcome);
  const bool goes_on = journal_.size() == before || visit(edge);
  state_.world().rollback();
  return goes_on;
}

template <class Visit>
inline bool Expander::each_edge(bool is_start, int actions, Visit visit) {
  // The start has not been through a turn, so it may not be settled.
  if (walks_ && !is_start) return each_folded_edge(actions, visit);
  set_turn(actions);
  return std::ranges::all_of(is_start ? std::span(space_->first_actions) : filter_.actions(state_),
                             [&](Action action) { return follow({.action = action}, visit); });
}

template <class Visit>
inline bool Expander::each_folded_edge(int actions, Visit visit) {
  World& world = state_.world();
  const std::optional<int> turn_limit = state_.setup().turn_limit;
  const std::span<const Action> on_the_spot = std::span(space_->actions).subspan(kDirections.size());
  for (const WalkMap::Stop& stop : walks_->explore(world)) {
    if (turn_limit && stop.distance > 0 && space_->start.turn() + actions + stop.distance >= *turn_limit) break;
    set_turn(actions + stop.distance);
    const auto act = [&](Action action) {
      world.move(plan_->agent(), plan_->cell(stop.tile));
      return follow({stop.tile, action, stop.distance + 1}, visit);
    };
    for (unsigned sides = stop.sides; sides != 0; sides &= sides - 1) {
      const auto side = static_cast<std::size_t>(std::countr_zero(sides));
      if (!(bound_ && bound_->rules_out(stop.tile, side)) && !act(walks_->action_toward(side))) return false;
    }
    if (!std::ranges::all_of(on_the_spot, act)) return false;
  }
  return true;
}

inline bool Expander::pack() {
  if (slot_key_) return true;
  copy_key(current_.data(), current_.size(), child_.data());
  return key_.pack(state_.world(), journal_, child_.data());
}

inline bool Expander::is_postponed(std::uint32_t number, int actions, const Cutoffs& cutoffs, Successors& successors) {
  if (number >= cutoffs.stale_below) return false;
  const int estimate = bound_->of(state_.world());
  if (actions + estimate <= cutoffs.priority) return false;
  if (actions + estimate < cutoffs.upper_bound) successors.postponed.push_back({0, number, actions, estimate});
  return true;
}

inline bool Expander::add_child(const AStarStore& store, Successors::Child child, const Cutoffs& cutoffs,
                                Successors& successors) {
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
  if (!pack()) return false;
  child.hash = hash_key(child_);
  if (store.size() > kCachedStates) {
    store.prefetch_slot(child.hash);
  } else if (const std::uint32_t known = store.find(child_, child.hash);
             known != StateStore::kNone && store.actions(known) <= child.actions) {
    return true;
  }
  child.estimate = bound_ ? std::max(1, bound_->of_successor(state_.world())) : 1;
  if (child.actions + child.estimate >= cutoffs.upper_bound) return true;
  successors.children.push_back(child);
  for (const Word word : child_) successors.keys.push_back(word);
  return true;
}

void Expander::drop_known(const AStarStore& store, Successors& successors) const {
  const std::size_t words = key_words();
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

[[gnu::flatten]] bool Expander::expand(const AStarStore& store, std::span<const std::uint32_t> numbers,
                                       const Cutoffs& cutoffs, Successors& successors) {
  successors.children.clear();
  successors.keys.clear();
  successors.postponed.clear();
  successors.win = {};
  successors.is_too_deep = false;
  successors.fault.clear();
  fault_ = cutoffs.wants_fault ? &successors.fault : nullptr;
  GracePeriod none(*cutoffs.deadline, 0);
  grace_ = space_->has_slow_steps() ? &none : nullptr;
  const auto is_stopped = [&] { return successors.is_cut_short = none.is_over(); };
  if (is_stopped()) return true;
  for (const std::uint32_t number : numbers) {
    if (state_.lifecycle().may_fail() && is_stopped()) return true;
    load(store, number);
    const int actions = store.actions(number);
    if (is_postponed(number, actions, cutoffs, successors)) continue;
    const auto visit = [&](Edge edge) {
      return add_child(store, {0, number, actions + edge.length}, cutoffs, successors);
    };
    if (!each_edge(number == 0, actions, visit)) return is_stopped();
  }
  successors.is_in_doubt = slot_key_ && slots_of(state_).is_in_doubt;
  if (store.size() > kCachedStates) drop_known(store, successors);
  return true;
}

bool Expander::append_edge(const AStarStore& store, std::uint32_t parent, std::uint32_t child, GracePeriod& grace,
                           std::vector<Action>& actions) {
  std::optional<Edge> best;
  fault_ = nullptr;
  grace_ = &grace;
  const auto consider = [&](Edge edge) {
    const bool is_playing = state_.status() == GameStatus::playing;
    if (is_playing && child != StateStore::kNone && !pack()) return false;
    const bool arrives =
        child == StateStore::kNone ? state_.status() == GameStatus::won : is_playing && child_ == wanted_;
    if (arrives && (!best || edge.length < best->length)) best = edge;
    return !best || best->length > 1;
  };
  do {
    if (grace.is_over()) return false;
    load(store, parent);
    if (child != StateStore::kNone) store.read_key(child, wanted_);
  } while (!each_edge(parent == 0, static_cast<int>(actions.size()), consider) && !(best && best->length == 1));
  if (!best) throw std::logic_error("the same state and action gave two results: a system is not deterministic");
  if (best->length > 1) walks_->append_way(best->tile, actions);
  actions.push_back(best->action);
  return true;
}

}  // namespace gridwright
