#pragma once

#include <optional>
#include <vector>

#include "engine/analysis/budget.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/state_key.hpp"
#include "engine/solver/state_store.hpp"

namespace gridwright {

/// A world in which stored states are tried out.
class Trial {
 public:
  /// `start` has the live entities of the search's start.
  explicit Trial(State start) : state_(std::move(start)) { state_.world().attach(&journal_); }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  const State& state() const { return state_; }
  /// The writes of the last step.
  const Journal& journal() const { return journal_; }
  /// Takes back the last step, and makes another from the state that was loaded.
  GameStatus step(Action action) {
    state_.world().rollback();
    const StepOutcome outcome = turn_.step(state_, action);
    was_taken_back_ = outcome.failed();
    was_cancelled_ = outcome.is_cancelled;
    return state_.status();
  }
  bool was_taken_back() const { return was_taken_back_; }
  bool was_cancelled() const { return was_cancelled_; }

 private:
  friend class VisitedStates;

  State state_;
  Journal journal_;
  Turn turn_;
  bool was_taken_back_ = false;
  bool was_cancelled_ = false;
  std::vector<Word> key_;  ///< Of the state that was loaded.
};

/// A StateStore for the walks of the analysis: it packs and unpacks their trials, and keeps within their budget.
class VisitedStates {
 public:
  /// `extra_bytes` is what the caller will keep for each state. It counts against the budget's memory.
  VisitedStates(SearchSpace space, const Budget& budget, std::size_t extra_bytes);
  VisitedStates(const VisitedStates&) = delete;
  VisitedStates& operator=(const VisitedStates&) = delete;

  const SearchSpace& space() const { return space_; }
  std::uint32_t size() const { return store_.size(); }
  /// Without the caller's extra.
  std::uint64_t bytes() const { return store_.bytes() + layout_.bytes(); }
  /// Why `keep` last gave nothing.
  Limit limit() const { return limit_; }

  /// `depth` is the number of actions that reach it. `score` replaces the start's, which keys leave out.
  void load(Trial& trial, std::uint32_t number, int depth, std::optional<std::int64_t> score = {});
  /// The number of the state that the trial has stepped to from `parent`. A new one gets the highest.
  std::optional<std::uint32_t> keep(Trial& trial, std::uint32_t parent, Action action);
  void set_parent(std::uint32_t number, std::uint32_t parent, Action action) {
    store_.set_parent(number, parent, static_cast<std::uint16_t>(action));
  }
  std::vector<Action> actions_to(std::uint32_t number) const { return store_.actions_to(number); }

 private:
  SearchSpace space_;
  StateKey layout_;
  std::uint64_t max_states_;
  std::uint64_t max_bytes_;
  std::size_t extra_bytes_;
  Limit limit_ = Limit::none;
  StateStore store_;
  std::vector<Word> key_;
};

}  // namespace gridwright
