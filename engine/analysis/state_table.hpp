#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "engine/analysis/budget.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/state_key.hpp"

namespace gridwright {

/// A world in which stored states are tried out.
class Trial {
 public:
  /// `start` has the live entities of the table's start.
  explicit Trial(State start) : state_(std::move(start)) { state_.world().attach(&journal_); }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  const State& state() const { return state_; }
  /// The writes of the last step.
  const Journal& journal() const { return journal_; }
  /// Takes back the last step, and makes another from the state that was loaded.
  GameStatus step(Action action) {
    state_.world().rollback();
    was_taken_back_ = turn_.step(state_, action).failed();
    return state_.status();
  }
  bool was_taken_back() const { return was_taken_back_; }

 private:
  friend class StateTable;

  State state_;
  Journal journal_;
  Turn turn_;
  bool was_taken_back_ = false;
  std::vector<Word> key_;  ///< Of the state that was loaded.
};

/// Numbers the states of a breadth-first walk, the start being 0, and remembers how each was reached. Unlike the
/// solver's store it tells the number of a state that it meets again, which a graph needs.
class StateTable {
 public:
  /// `extra_bytes` is what the caller will keep for each state. It counts against the budget's memory.
  StateTable(SearchSpace space, const Budget& budget, std::size_t extra_bytes);
  StateTable(const StateTable&) = delete;
  StateTable& operator=(const StateTable&) = delete;

  const SearchSpace& space() const { return space_; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(parents_.size()); }
  /// Without the caller's extra.
  std::uint64_t bytes() const { return bytes_for(size(), slots_.size(), 0); }
  /// Why `keep` last gave nothing.
  Limit limit() const { return limit_; }

  /// `depth` is the number of actions that reach it. `score` replaces the start's, which keys leave out.
  void load(Trial& trial, std::uint32_t number, int depth, std::optional<std::int64_t> score = {});
  /// The number of the state that the trial has stepped to from `parent`. A new one gets the highest.
  std::optional<std::uint32_t> keep(Trial& trial, std::uint32_t parent, Action action);
  void set_parent(std::uint32_t number, std::uint32_t parent, Action action);
  std::vector<Action> actions_to(std::uint32_t number) const;

 private:
  static constexpr std::uint32_t kEmpty = ~0U;

  std::uint64_t bytes_for(std::uint64_t states, std::uint64_t slots, std::size_t extra_bytes) const;
  bool fits(std::size_t slots);
  bool pack(Trial& trial);
  void read_key(std::uint32_t number, std::vector<Word>& key) const;
  std::uint32_t& slot_of(const std::vector<Word>& key);
  void rebuild_slots(std::size_t count);

  SearchSpace space_;
  StateKey layout_;
  std::uint64_t max_states_;
  std::uint64_t max_bytes_;
  std::size_t extra_bytes_;
  Limit limit_ = Limit::none;
  std::vector<std::deque<Word>> columns_;  ///< By word of the key, then by state: a longer key is one more column.
  std::deque<std::uint32_t> parents_{0};
  std::deque<Action> actions_{Action::wait};
  std::vector<std::uint32_t> slots_;
  std::vector<Word> key_;
};

}  // namespace gridwright
