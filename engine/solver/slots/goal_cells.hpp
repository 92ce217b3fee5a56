#pragma once

#include "engine/solver/slots/abstract_state.hpp"

// A win condition is decided by its witnesses: the cells that meet a `some`, or that break an `all` or a `no`.
namespace gridwright::slots {

inline bool needs_witness(const RuleModel::Goal& goal) {
  return goal.quantifier == language::ConditionSyntax::Quantifier::some;
}
inline bool is_for_all(const RuleModel::Goal& goal) {
  return goal.quantifier == language::ConditionSyntax::Quantifier::all;
}

/// `possible(layer)` gives the codes that the cell may have there.
template <class Possible>
Truth truth_of(const std::vector<RuleModel::Term>& terms, Possible possible) {
  Truth all = Truth::yes;
  for (const RuleModel::Term& term : terms) {
    Truth any = Truth::no;
    for (const RuleModel::Test& test : term.tests) any = std::max(any, truth_of(possible(test.layer), test.codes));
    all = std::min(all, term.is_absent ? opposite(any) : any);
  }
  return all;
}

template <class Possible>
Truth is_witness(const RuleModel::Goal& goal, Possible possible) {
  const Truth ground = truth_of(goal.ground, possible);
  return std::min(truth_of(goal.subject, possible), is_for_all(goal) ? opposite(ground) : ground);
}

/// Of one word of a real board. Bits past its last cell may be set.
inline Word witnesses_in(const language::SlotBoard& board, std::uint32_t goal, std::uint32_t word) {
  const language::SlotRules::Goal& win = board.rules().wins[goal];
  const Word flip = win.quantifier == language::ConditionSyntax::Quantifier::all ? ~Word{0} : 0;
  return board.cells_with(win.subject, word) & (board.cells_with(win.ground, word) ^ flip);
}

/// Tells whether the win conditions all hold in an abstract state.
class AbstractGoal {
 public:
  AbstractGoal(Abstraction abstraction, std::vector<RuleModel::Goal> goals);

  Truth in(const AbstractState& state) const;

 private:
  Truth is_witness_at(const RuleModel::Goal& goal, std::uint32_t cell, const AbstractState& state) const;

  Abstraction abstraction_;
  std::vector<RuleModel::Goal> goals_;
  std::vector<std::array<int, 3>> counts_;  ///< By goal and truth: its cells, with no piece known.
};

/// The conditions, and for each `all X on Y` whose Y are no more than its fixed X and never made, `all Y on X`.
std::vector<RuleModel::Goal> implied_goals(const RuleModel& model, const SlotRanges& ranges,
                                           std::span<const std::vector<Code>> starts);

/// A witness against a win stops being one only when a slot of its cell goes from one of these codes to another.
struct Remedy {
  std::uint32_t goal = 0;
  std::uint32_t layer = 0;
  Codes codes = 0;
};
std::vector<Remedy> remedies_of(const RuleModel& model);

}  // namespace gridwright::slots
