#include "engine/solver/breadth_first.hpp"

#include <algorithm>
#include <new>

#include "engine/language/piece_index.hpp"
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
        store_(key_.bits(), StateStore::Load::low),
        children_(kBatchSize * space_.first_actions.size()) {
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
    Action action;
  };
  struct Win {
    std::uint32_t parent;
    Action action;
  };
  enum class Batch { done, won, again, stopped };

  void search() {
    if (reached_ != nullptr) mark_reached();
    for (std::uint32_t next = 0; next < store_.size(); ++depth_) {
      if (options_.max_actions && depth_ >= *options_.max_actions) {
        solution_.limit = Limit::actions;
        return;
      }
      for (const std::uint32_t layer_end = store_.size(); next < layer_end;) {
        const std::uint32_t batch_end = std::min(layer_end, next + kBatchSize);
        const Batch outcome = expand(next, batch_end);
        if (outcome == Batch::again) {
          fit_buffers();
          continue;
        }
        if (solution_.limit != Limit::none || !store_children()) return;
        if (outcome == Batch::won) return trace_back();
        next = batch_end;
      }
    }
    solution_.verdict = Verdict::unsolvable;
    solution_.reason = fault_;
  }

  void load(std::uint32_t number) {
    store_.read_key(number, other_);
    key_.unpack(state_.world(), current_.data(), other_.data());
    if (space_.counts_turns) restore_turn(state_, space_.start.turn() + depth_);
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

  bool equals_other(const Word* key) const {
    Word difference = key[0] ^ other_[0];
    for (std::size_t i = 1; i < words_; ++i) difference |= key[i] ^ other_[i];
    return difference == 0;
  }

  [[gnu::flatten]] Batch expand(std::uint32_t first, std::uint32_t last) {
    child_count_ = 0;
    show_progress();
    const bool is_slow = space_.has_slow_steps();
    for (std::uint32_t number = first; number < last; ++number) {
      if ((number == first || is_slow) && is_stopped()) return Batch::stopped;
      load(number);
      store_.read_key(store_.parent(number), other_);
      for (const Action action : actions_from(number)) {
        if (const StepOutcome outcome = turn_.step(state_, action); outcome.failed() && !outcome.is_cancelled)
            [[unlikely]] {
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
          children_[child_count_] = {hash_key({key, words_}), number, action};
          child_count_ += equals_other(key) ? 0U : 1U;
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
    if (state_.setup().program && !state_.setup().program->player.empty()) mark_players();
  }

  [[gnu::noinline]] void mark_players() {
    const language::PieceIndex& index = language::PieceIndex::of(state_);
    const std::vector<int>& parts = state_.setup().program->player;
    index.all_words(parts.front(), [&](std::size_t word) {
      Word cells = ~Word{0};
      for (const int part : parts) cells &= index.bits(part)[word];
      for (; cells != 0; cells &= cells - 1)
        (*reached_)[word * 64 + static_cast<std::size_t>(std::countr_zero(cells))] = true;
      return true;
    });
  }

  [[gnu::flatten]] bool store_children() {
    if (store_.bytes_with(child_count_, key_.bits()) + key_.bytes() > options_.usable_bytes()) {
      solution_.limit = Limit::memory;
      return false;
    }
    store_.make_room(child_count_, key_.bits());
    const std::span children = std::span(children_).first(child_count_);
    for (const Child& child : children.first(std::min(kKeysAhead, children.size()))) store_.prefetch_slot(child.hash);
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (i + kKeysAhead < children.size()) store_.prefetch_slot(children[i + kKeysAhead].hash);
      const auto [hash, parent, action] = children[i];
      store_.find_or_add({&child_keys_[i * words_], words_}, hash, parent, static_cast<std::uint16_t>(action));
      if (store_.size() >= options_.max_states) {
        solution_.limit = Limit::states;
        return false;
      }
    }
    return true;
  }

  void fit_buffers() {
    words_ = key_.words();
    current_.resize(words_);
    other_.resize(words_);
    child_keys_.resize(children_.size() * words_);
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

  void trace_back() {
    solution_.actions = store_.actions_to(win_.parent);
    solution_.actions.push_back(win_.action);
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
  std::vector<Word> other_;    ///< The key of a state while it is loaded, and then of its parent.
  std::vector<Word> child_keys_;
  std::vector<Child> children_;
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
