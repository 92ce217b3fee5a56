#include "engine/solver/wins/guided_search.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <queue>

#include "engine/language/players.hpp"
#include "engine/solver/bare_slots.hpp"
#include "engine/solver/distance_to_win.hpp"
#include "engine/solver/frontier.hpp"
#include "engine/solver/wins/novelty.hpp"
#include "engine/solver/wins/own_expander.hpp"

namespace gridwright {
namespace {

/// Expands each state once, the lowest priority first and the oldest among equals.
class GuidedSearch : public WinFinder {
 public:
  GuidedSearch(const Expander& primary, const BestWin& best, std::uint64_t most_states)
      : expander_(primary), store_(primary.key_bits()), best_(&best), most_states_(most_states) {
    open_.push(0);
  }

  std::uint64_t advance(const Deadline& deadline) final {
    for (work_ = 0; work_ < kSliceWork && !is_finished() && expand_next(deadline);) {
    }
    return work_;
  }
  bool is_finished() const final { return is_over_ || open_.empty() || store_.size() >= most_states_; }
  const std::vector<Action>& win() const final { return win_; }
  std::uint64_t bytes() const override {
    return store_.bytes() + open_.size() * sizeof(Entry) + expander_.bytes() + (distances_ ? distances_->bytes() : 0);
  }

 protected:
  /// Comes before the priorities of a state's children are asked for.
  virtual void enter(std::uint32_t /*parent*/) {}
  virtual std::uint64_t priority_of(const Successors::Child& child, std::span<const Word> key) = 0;

  WinDistance distance_of(std::span<const Word> key, int actions) {
    const State& state = expander_->visit(key, actions);
    if (is_bare(state)) {
      work_ += ++measured_ % 2;
      return distance_in_slots(state);
    }
    if (!distances_) distances_.emplace(state.world());
    Entity player = state.agent();
    if (!player) {
      if (const std::vector<Entity> players = players_of(state); !players.empty()) player = players.front();
    }
    const WinDistance distance = distances_->of(state, player ? state.world().cell_of(player) : Cell{});
    // In the proof's own units, which count idle pieces as if they were machines.
    work_ += 1 + distance.lacking * expander_.work() / 32;
    return distance;
  }
  /// As a rough number of actions.
  static std::uint64_t actions_for(WinDistance distance) {
    constexpr std::uint64_t kActionsForALack = 4;
    return distance.lacking * kActionsForALack + static_cast<std::uint64_t>(distance.cells);
  }

  OwnExpander expander_;
  AStarStore store_;
  std::uint64_t work_ = 0;

 private:
  /// A priority, and below it a state's number.
  using Entry = std::uint64_t;

  bool expand_next(const Deadline& deadline) {
    const auto number = static_cast<std::uint32_t>(open_.top());
    if (store_.is_closed(number)) {
      open_.pop();
      return true;
    }
    const Successors* successors = expander_.expand(store_, {&number, 1}, best_->to_beat(), deadline);
    if (successors == nullptr) return false;
    open_.pop();
    store_.close(number);
    work_ += expander_.work();
    is_over_ = successors->is_in_doubt;
    if (!is_over_ && successors->win.parent != StateStore::kNone && successors->win.actions < best_->to_beat()) {
      is_over_ = true;
      win_ = actions_to_win(*expander_, store_, number, deadline);
    }
    if (!is_over_) store_children(number, successors->children, deadline);
    return true;
  }

  void store_children(std::uint32_t parent, std::span<const Successors::Child> children, const Deadline& deadline) {
    store_.make_room(children.size(), expander_->key_bits());
    enter(parent);
    for (std::size_t i = 0; i < children.size(); ++i) {
      // On a very large level, one state's children are many slices' work.
      is_over_ = work_ > kSliceWork && deadline.reached() != Limit::none;
      if (is_over_) return;
      const Successors::Child& child = children[i];
      const std::span<const Word> key = expander_.key_of_child(i);
      const std::uint32_t number = store_.find_or_add(key, child.hash, parent, AStarStore::kUnreached);
      if (store_.is_closed(number) || child.actions >= store_.actions(number)) continue;
      store_.set_parent(number, parent, static_cast<std::uint16_t>(child.actions));
      open_.push(std::min<std::uint64_t>(priority_of(child, key), ~std::uint32_t{0}) << 32U | number);
    }
  }

  const BestWin* best_;
  std::uint64_t most_states_;
  /// A deque never holds two copies of itself while it grows.
  std::priority_queue<Entry, std::deque<Entry>, std::greater<>> open_;
  std::optional<DistanceToWin> distances_;
  std::uint64_t measured_ = 0;
  bool is_over_ = false;
  std::vector<Action> win_;
};

class WeightedSearch final : public GuidedSearch {
 public:
  WeightedSearch(const Expander& primary, const BestWin& best, std::uint64_t most_states, int percent)
      : GuidedSearch(primary, best, most_states), percent_(static_cast<std::uint64_t>(percent)) {}

 private:
  std::uint64_t priority_of(const Successors::Child& child, std::span<const Word> key) override {
    auto left = static_cast<std::uint64_t>(child.estimate);
    // A bound on slots may have nothing to say.
    if (expander_->bound() == nullptr || is_bare(expander_->space().start))
      left = std::max(left, actions_for(distance_of(key, child.actions)));
    return static_cast<std::uint64_t>(child.actions) * 100 + left * percent_;
  }

  std::uint64_t percent_;
};

class NoveltySearch final : public GuidedSearch {
 public:
  using GuidedSearch::GuidedSearch;

  std::uint64_t bytes() const override {
    return GuidedSearch::bytes() + novelty_.bytes() + groups_.capacity() * sizeof(Group);
  }

 private:
  using Group = std::uint16_t;

  void enter(std::uint32_t parent) override {
    parent_key_.resize(expander_->key_words());
    store_.read_key(parent, parent_key_);
    work_ += 1 + parent_key_.size() / 2;
  }

  std::uint64_t priority_of(const Successors::Child& child, std::span<const Word> key) override {
    constexpr std::uint64_t kFarthest = 1U << 28U;
    const WinDistance distance = distance_of(key, child.actions);
    const auto group = static_cast<Group>(distance.lacking);
    groups_.resize(store_.size(), group);
    const bool stays = groups_[child.parent] == group;
    const int novelty = novelty_.add(key, stays ? parent_key_ : std::span<const Word>(), group);
    return static_cast<std::uint64_t>(novelty) * kFarthest + std::min(actions_for(distance), kFarthest - 1);
  }

  Novelty novelty_;
  std::vector<Group> groups_;  ///< By state.
  std::vector<Word> parent_key_;
};

}  // namespace

std::unique_ptr<WinFinder> make_weighted_search(const Expander& primary, const BestWin& best, std::uint64_t most_states,
                                                int percent) {
  return std::make_unique<WeightedSearch>(primary, best, most_states, percent);
}

std::unique_ptr<WinFinder> make_novelty_search(const Expander& primary, const BestWin& best,
                                               std::uint64_t most_states) {
  return std::make_unique<NoveltySearch>(primary, best, most_states);
}

}  // namespace gridwright
