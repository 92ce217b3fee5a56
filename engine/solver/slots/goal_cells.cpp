#include "engine/solver/slots/goal_cells.hpp"

namespace gridwright::slots {
namespace {

/// Whether no variant leaves more pieces of these kinds than it finds.
bool is_never_made(const RuleModel& model, const SlotRanges& ranges, const RuleModel::Test& kinds) {
  for (std::size_t number = 0; number < model.variants.size(); ++number) {
    int gain = 0;
    for (const std::uint32_t bracket : model.variants[number].brackets) {
      for (const RuleModel::Write& write : model.brackets[bracket].writes) {
        if (write.before.layer != kinds.layer || !write.code) continue;
        gain += (has_bit(kinds.codes, *write.code) ? 1 : 0) - ((write.before.codes & ~kinds.codes) == 0 ? 1 : 0);
      }
    }
    if (gain > 0 && ranges.may_match(number)) return false;
  }
  return true;
}

}  // namespace

AbstractGoal::AbstractGoal(Abstraction abstraction, std::vector<RuleModel::Goal> goals)
    : abstraction_(std::move(abstraction)), goals_(std::move(goals)) {
  for (const RuleModel::Goal& goal : goals_) {
    std::array<int, 3>& counts = counts_.emplace_back();
    for (std::uint32_t cell = 0; cell < abstraction_.model->cells; ++cell)
      ++counts[static_cast<std::size_t>(is_witness_at(goal, cell, {}))];
  }
}

Truth AbstractGoal::is_witness_at(const RuleModel::Goal& goal, std::uint32_t cell, const AbstractState& state) const {
  return is_witness(goal, [&](std::uint32_t layer) {
    const std::uint32_t slot = abstraction_.model->slot(cell, layer);
    const Piece* piece = state.at(slot);
    return piece != nullptr ? bit(piece->code()) : abstraction_.unknown(slot);
  });
}

Truth AbstractGoal::in(const AbstractState& state) const {
  Truth all = goals_.empty() ? Truth::no : Truth::yes;
  for (std::size_t i = 0; i < goals_.size() && all != Truth::no; ++i) {
    std::array<int, 3> counts = counts_[i];
    std::uint32_t last = kOffBoard;
    for (const Piece piece : state.pieces()) {
      const std::uint32_t cell = abstraction_.model->cell_of(piece.slot());
      if (std::exchange(last, cell) == cell) continue;
      --counts[static_cast<std::size_t>(is_witness_at(goals_[i], cell, {}))];
      ++counts[static_cast<std::size_t>(is_witness_at(goals_[i], cell, state))];
    }
    const Truth unless_sure = counts[static_cast<std::size_t>(Truth::maybe)] > 0 ? Truth::maybe : Truth::no;
    const Truth any = counts[static_cast<std::size_t>(Truth::yes)] > 0 ? Truth::yes : unless_sure;
    all = std::min(all, needs_witness(goals_[i]) ? any : opposite(any));
  }
  return all;
}

std::vector<RuleModel::Goal> implied_goals(const RuleModel& model, const SlotRanges& ranges,
                                           std::span<const std::vector<Code>> starts) {
  std::vector<RuleModel::Goal> goals = model.goals;
  for (const RuleModel::Goal& goal : model.goals) {
    if (!is_for_all(goal) || goal.ground.size() != 1 || goal.ground[0].is_absent || goal.ground[0].tests.size() != 1)
      continue;
    const RuleModel::Test& covers = goal.ground[0].tests[0];
    const auto has_spare = [&](const std::vector<Code>& start) {
      int spare = 0;
      for (std::uint32_t cell = 0; cell < model.cells; ++cell) {
        const auto possible = [&](std::uint32_t layer) { return ranges.codes(model.slot(cell, layer)); };
        spare += has_bit(covers.codes, start[model.slot(cell, covers.layer)]) ? 1 : 0;
        spare -= truth_of(goal.subject, possible) == Truth::yes ? 1 : 0;
      }
      return spare > 0;
    };
    if (std::ranges::none_of(starts, has_spare) && is_never_made(model, ranges, covers))
      goals.push_back({goal.quantifier, goal.ground, goal.subject});
  }
  return goals;
}

std::vector<Remedy> remedies_of(const RuleModel& model) {
  std::vector<Remedy> remedies;
  for (std::uint32_t number = 0; number < model.goals.size(); ++number) {
    const RuleModel::Goal& goal = model.goals[number];
    const auto add = [&](const std::vector<RuleModel::Term>& terms, bool is_wanted) {
      for (const RuleModel::Term& term : terms) {
        for (const RuleModel::Test& test : term.tests)
          remedies.push_back({number, test.layer, is_wanted != term.is_absent ? ~test.codes : test.codes});
      }
    };
    if (needs_witness(goal)) continue;
    add(goal.subject, false);
    add(goal.ground, is_for_all(goal));
  }
  return remedies;
}

}  // namespace gridwright::slots
