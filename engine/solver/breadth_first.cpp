#include "engine/solver/breadth_first.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>

#include "engine/play/faults.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/action_filter.hpp"
#include "engine/solver/deadline.hpp"
#include "engine/solver/state_key.hpp"
#include "engine/solver/state_store.hpp"

namespace gridwright {
namespace {

/// States are expanded in batches, so that their children's table slots are in the cache by the time they are needed.
constexpr std::uint32_t kBatchSize = 64;
constexpr std::size_t kKeysAhead = 16;
constexpr std::size_t kMostChildren = kBatchSize * kActions.size();

/// Holds one world, which it unpacks to each stored state, steps, and rolls back by the journal.
class BreadthFirst {
 public:
  BreadthFirst(const State& start, const SolveOptions& options, std::vector<bool>* reached)
      : deadline_(options),
        options_(options),
        reached_(reached),
        space_(narrow(start)),
        state_(space_.start),
        filter_(space_),
        key_(space_),
        store_(key_.words(), options.max_memory_bytes) {
    state_.world().attach(&journal_);
    fit_buffers();
  }

  Solution run() {
    try {
      search();
    } catch (const std::bad_alloc&) {
      solution_.limit = Limit::memory;
    }
    if (solution_.limit != Limit::none) {
      solution_.verdict = Verdict::unknown;
      solution_.lower_bound = depth_ + 1;
    }
    solution_.states = store_.size();
    solution_.memory_bytes = store_.bytes();
    return solution_;
  }

 private:
  struct Child {
    std::uint64_t hash;
    std::uint32_t parent;
  };
  struct Win {
    std::uint32_t parent;
    Action action;
  };
  enum class Batch { done, won, again, stopped };

  void search() {
    if (store_.insert(current_.data(), store_.hash(current_.data()), 0) == StateStore::Outcome::full) {
      solution_.limit = Limit::memory;
      return;
    }
    for (std::uint32_t next = 0; next < store_.size(); ++depth_) {
      if (options_.max_actions && depth_ >= *options_.max_actions) {
        solution_.limit = Limit::actions;
        return;
      }
      for (const std::uint32_t layer_end = store_.size(); next < layer_end;) {
        const std::uint32_t batch_end = std::min(layer_end, next + kBatchSize);
        const Batch outcome = expand(next, batch_end);
        if (outcome == Batch::again && lengthen_keys()) continue;
        if (solution_.limit != Limit::none || !store_children()) return;
        if (outcome == Batch::won) return trace_back();
        next = batch_end;
      }
    }
    solution_.verdict = Verdict::unsolvable;
    solution_.reason = fault_;
  }

  void load(std::uint32_t number, int depth) {
    key_.unpack(state_.world(), current_.data(), store_.key(number));
    if (space_.counts_turns) restore_turn(state_, space_.start.turn() + depth);
  }

  /// For the state that is loaded.
  std::span<const Action> actions_from(std::uint32_t number) {
    return number == 0 ? space_.first_actions : filter_.actions(state_);
  }

  /// Packs the state after a step. False if the keys have become longer.
  bool pack_child(Word* key) {
    copy_key(current_.data(), words_, key);
    return key_.pack(state_.world(), journal_, key);
  }

  [[gnu::flatten]] Batch expand(std::uint32_t first, std::uint32_t last) {
    child_count_ = 0;
    show_progress();
    const bool is_slow = space_.has_slow_steps();
    for (std::uint32_t number = first; number < last; ++number) {
      if ((number == first || is_slow) && is_stopped()) return Batch::stopped;
      load(number, depth_);
      const Word* parent_key = store_.key(store_.parent(number));
      for (const Action action : actions_from(number)) {
        if (const StepOutcome outcome = turn_.step(state_, action); outcome.failed()) [[unlikely]] {
          note_fault(outcome);
          if (is_stopped()) return Batch::stopped;
        }
        if (journal_.empty()) continue;
        const GameStatus status = state_.status();
        if (reached_ != nullptr && status != GameStatus::lost) [[unlikely]]
          mark_reached();
        Word* key = &child_keys_[child_count_ * words_];
        const bool packed = status == GameStatus::playing && pack_child(key);
        state_.world().rollback();
        if (packed) {
          // A third of all steps just go back, and need no look at the table.
          children_[child_count_] = {store_.hash(key), number};
          child_count_ += store_.equal(key, parent_key) ? 0U : 1U;
        } else if (status == GameStatus::won && reached_ == nullptr) {
          win_ = {number, action};
          return Batch::won;
        } else if (status == GameStatus::playing) {
          return Batch::again;
        }
      }
    }
    return Batch::done;
  }

  void mark_reached() {
    const World& world = state_.world();
    const auto* position = world.try_get<Position>(state_.agent());
    if (position != nullptr && world.size().contains(*position)) (*reached_)[world.size().number(*position)] = true;
  }

  [[gnu::flatten]] bool store_children() {
    for (std::size_t i = 0; i < std::min(kKeysAhead, child_count_); ++i) store_.prefetch(children_[i].hash);
    for (std::size_t i = 0; i < child_count_; ++i) {
      if (i + kKeysAhead < child_count_) store_.prefetch(children_[i + kKeysAhead].hash);
      const auto outcome = store_.insert(&child_keys_[i * words_], children_[i].hash, children_[i].parent);
      if (outcome == StateStore::Outcome::full) solution_.limit = Limit::memory;
      if (store_.size() >= options_.max_states) solution_.limit = Limit::states;
      if (solution_.limit != Limit::none) return false;
    }
    return true;
  }

  bool lengthen_keys() {
    if (!store_.lengthen(key_.words())) {
      solution_.limit = Limit::memory;
      return false;
    }
    fit_buffers();
    return true;
  }

  void fit_buffers() {
    words_ = key_.words();
    current_.resize(words_);
    child_keys_.resize(kMostChildren * words_);
  }

  [[gnu::noinline]] void note_fault(const StepOutcome& outcome) {
    if (fault_.empty()) fault_ = fault_text(state_, outcome);
  }

  bool is_stopped() {
    solution_.limit = deadline_.reached();
    return solution_.limit != Limit::none;
  }

  void show_progress() const {
    if (options_.monitor == nullptr) return;
    options_.monitor->states.store(store_.size(), std::memory_order_relaxed);
    options_.monitor->depth.store(depth_ + 1, std::memory_order_relaxed);
  }

  /// Actions are not stored: each is found again by stepping the parent until the child's key comes out.
  Action action_between(std::uint32_t parent, std::uint32_t child, int parent_depth) {
    load(parent, parent_depth);
    for (const Action action : actions_from(parent)) {
      turn_.step(state_, action);
      const bool packed = state_.status() == GameStatus::playing && pack_child(child_keys_.data());
      state_.world().rollback();
      if (packed && std::equal(store_.key(child), store_.key(child) + words_, child_keys_.data())) return action;
    }
    throw std::logic_error("the same state and action gave two results: a system is not deterministic");
  }

  void trace_back() {
    std::vector<Action> actions{win_.action};
    int depth = depth_;
    Grace grace(deadline_);
    for (std::uint32_t child = win_.parent; child != 0; child = store_.parent(child)) {
      if (grace.is_over() && is_stopped()) return;
      actions.push_back(action_between(store_.parent(child), child, --depth));
    }
    solution_.actions.assign(actions.rbegin(), actions.rend());
    solution_.verdict = Verdict::solved;
  }

  Deadline deadline_;
  SolveOptions options_;
  std::vector<bool>* reached_;
  SearchSpace space_;
  State state_;
  Journal journal_;
  Turn turn_;
  ActionFilter filter_;
  StateKey key_;
  StateStore store_;
  std::size_t words_ = 0;
  std::vector<Word> current_;  ///< The key of the state that the world is in.
  std::vector<Word> child_keys_;
  std::array<Child, kMostChildren> children_{};
  std::size_t child_count_ = 0;
  int depth_ = 0;
  Win win_{};
  std::string fault_;
  Solution solution_;
};

}  // namespace

Solution search_breadth_first(const State& start, const SolveOptions& options, std::vector<bool>* reached) {
  return BreadthFirst(start, options, reached).run();
}

}  // namespace gridwright
