#include "engine/solver/rules/errands.hpp"

#include <algorithm>

#include "engine/solver/rules/whereabouts.hpp"

namespace gridwright {
namespace {

using language::Need;

template <class Test>
std::vector<Cell> cells_where(const Survey& survey, Test test) {
  std::vector<Cell> cells;
  each_cell_of(survey.size, [&](Cell cell) {
    if (test(cell)) cells.push_back(cell);
  });
  return cells;
}

/// Whether a cell meets a lone term now and for good.
bool always_holds(const Survey& survey, const std::vector<Need>& needs, Cell cell) {
  const Sorts lasting = survey.rooted & ~survey.deeds.done(Deed::Kind::removes);
  const unsigned number = survey.size.number(cell);
  const Sorts here = survey.census.scenery[number] | (survey.census.at_start[number] & lasting);
  return needs.empty() || (surely_meeting(survey.census, needs) & here) != 0;
}

void add_errands(const Survey& survey, const language::Condition& win, std::vector<Errand>& errands) {
  const auto add_for_terms = [&](Errand::Kind kind, const std::vector<Need>& needs, const std::vector<Cell>& goals) {
    for (const Need& need : needs) {
      const Sorts sorts = survey.census.may(need.selector);
      const Sorts unfit = survey.census.fixed | survey.deeds.done(Deed::Kind::makes);
      if (need.is_absent || (sorts & unfit) != 0) continue;
      errands.push_back({sorts == Census::kAgent ? Errand::Kind::one_piece : kind, sorts, goals});
    }
  };
  if (win.quantifier == Quantifier::some) {
    const std::vector<Cell> goals = cells_where(
        survey, [&](Cell cell) { return may_hold(survey, win.subject, cell) && may_hold(survey, win.ground, cell); });
    add_for_terms(Errand::Kind::one_piece, win.subject, goals);
    return add_for_terms(Errand::Kind::one_piece, win.ground, goals);
  }
  const bool is_all = win.quantifier == Quantifier::all;
  if (const Sorts sorts = surely_meeting(survey.census, win.subject) & survey.census.live; sorts != 0) {
    errands.push_back({sorts == Census::kAgent ? Errand::Kind::one_piece : Errand::Kind::each_piece, sorts,
                       cells_where(survey, [&](Cell cell) {
                         if (is_all) return may_hold(survey, win.ground, cell);
                         return (win.has_braces && !win.ground.empty()) || !always_holds(survey, win.ground, cell);
                       })});
  }
  if (!is_all) return;
  const std::vector<Cell> bare =
      cells_where(survey, [&](Cell cell) { return always_holds(survey, win.subject, cell); });
  if (!bare.empty()) add_for_terms(Errand::Kind::each_goal, win.ground, bare);
}

}  // namespace

std::vector<Errand> find_errands(const Survey& survey, const World& start) {
  std::vector<Errand> errands;
  const Relaxation& objective = survey.objective;
  if (objective.is_complete && objective.ends_on_goal)
    errands.push_back({Errand::Kind::one_piece, Census::kAgent, objective.goals});
  if (objective.is_complete && !objective.to_deliver.empty()) {
    Sorts sorts = survey.census.live;
    start.each_live<Kind>([&](Entity piece) {
      if (!std::ranges::binary_search(objective.to_deliver, piece.index, {}, &Entity::index))
        sorts &= ~survey.census.of_live(start, piece);
    });
    errands.push_back(
        {Errand::Kind::each_piece, sorts & survey.census.pushable & survey.census.solid, objective.goals});
  }
  for (const language::Condition& win : survey.program().wins) add_errands(survey, win, errands);
  return errands;
}

}  // namespace gridwright
