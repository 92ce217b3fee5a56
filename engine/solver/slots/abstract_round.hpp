#pragma once

#include "engine/solver/slots/abstract_matcher.hpp"

namespace gridwright::slots {

/// Plays one round on an abstract state. Whatever the real round makes of a board that the state stands for, one of the
/// ends stands for that, unless the round is cancelled or restarts.
class AbstractRound {
 public:
  /// In place of an input: a round that follows another, with no action of its own.
  static constexpr std::uint32_t kTick = kAnyIntent;

  /// The first two must outlive it.
  AbstractRound(const Abstraction& abstraction, Effort& effort, bool notes_remedies);
  AbstractRound(const AbstractRound&) = delete;
  AbstractRound& operator=(const AbstractRound&) = delete;

  /// False if it branches too much or the effort is spent.
  bool play(const AbstractState& state, std::uint32_t input);
  /// After a failure, those that it had got to.
  std::span<const AbstractState> ends() const { return has_failed_ ? closure_.all() : std::span(states_); }
  const SideEffects& effects() const { return effects_; }

 private:
  struct Group {
    std::vector<std::uint32_t> variants{};
    std::size_t loop_end = 0;  ///< In the first of a loop: one past its last.
    bool may_be_skipped = false;
    bool may_stop_early = false;  ///< It may reach its cap on passes with little to show for it.
  };

  /// What the late rules have made of each state. Most are come to in several ways.
  struct LateEndings {
    AbstractStates entries;
    std::vector<std::pair<std::vector<AbstractState>, SideEffects>> endings;
  };

  void run_late_rules();
  void give_input(const AbstractState& state, std::uint32_t input);
  void run_list(std::size_t first, std::size_t last);
  void run_loop(std::size_t first, std::size_t last);
  void run_group(const Group& group);
  void close(const Group& group, const AbstractState& entry);
  bool find_children(const Group& group, const AbstractState& state);
  void move(const AbstractState& entry);
  bool find_moves(const AbstractState& state, const AbstractState& entry);
  void keep_distinct(std::vector<AbstractState>& states);
  bool goes_on() {
    has_failed_ = has_failed_ || closure_.size() > kMostBranches || effort_->is_spent();
    return !has_failed_;
  }

  static constexpr std::uint32_t kMostBranches = 1024;
  /// So that the effort also bounds the memory.
  static constexpr std::size_t kWorkToKeep = 16;

  const Abstraction* abstraction_;
  const RuleModel* model_;
  Effort* effort_;
  SideEffects effects_;
  AbstractMatcher matcher_;
  std::vector<Group> groups_;
  std::array<LateEndings, 2> late_;  ///< After an input, and in a tick.

  bool is_tick_ = false;
  bool has_failed_ = false;
  bool is_void_ = false;  ///< The state last looked at must cancel or restart.
  std::vector<AbstractState> states_;
  std::vector<AbstractState> next_;
  std::vector<AbstractState> children_;
  AbstractStates closure_;
  std::vector<std::uint8_t> may_rest_;  ///< For each state of the closure.
};

}  // namespace gridwright::slots
