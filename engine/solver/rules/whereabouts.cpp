#include "engine/solver/rules/whereabouts.hpp"

#include <algorithm>

namespace gridwright {
namespace {

using language::Need;

constexpr std::size_t kMostSites = 1U << 18U;

bool may_hold_among(const Survey& survey, std::span<const Sorts> possible, std::span<const Need> needs, Cell cell) {
  if (!survey.size.contains(cell)) return false;
  const unsigned number = survey.size.number(cell);
  return std::ranges::all_of(needs, [&](const Need& need) {
    if (!need.is_absent) return (survey.census.may(need.selector) & possible[number]) != 0;
    return need.braces >= 0 || (survey.census.must(need.selector) & survey.census.scenery[number]) == 0;
  });
}

bool may_match_among(const Survey& survey, std::span<const Sorts> possible, const Stretch& stretch, std::size_t which,
                     Cell cell) {
  for (std::size_t i = 0; i < stretch.cells.size(); ++i) {
    if (!may_hold_among(survey, possible, stretch.cells[i].needs, cell + stretch.offset(which, i))) return false;
  }
  return true;
}

/// A flood fill, which looks at a cell again whenever something new may be on it.
class Spreader {
 public:
  explicit Spreader(const Survey& survey) : survey_(&survey), possible_(survey.census.at_start) {}

  std::vector<Sorts> run() && {
    const Survey& survey = *survey_;
    Sorts anywhere = survey.erratic;
    if (!survey.agent_walks || !survey.agent_keeps_out_of_walls) anywhere |= Census::kAgent | survey.census.pushable;
    if (!has_few_sites(survey)) anywhere |= ~survey.rooted | survey.deeds.done(Deed::Kind::makes);
    for (Sorts& here : possible_) here |= anywhere & survey.census.all;
    if (!has_few_sites(survey)) return std::move(possible_);
    is_queued_.assign(possible_.size(), true);
    each_cell_of(survey.size, [&](Cell cell) { queue_.push_back(cell); });
    while (!queue_.empty()) {
      for (const Cell cell : std::exchange(queue_, {})) spread_from(cell);
    }
    return std::move(possible_);
  }

 private:
  Sorts at(Cell cell) const { return survey_->size.contains(cell) ? possible_[survey_->size.number(cell)] : 0; }

  void add(Sorts sorts, Cell cell) {
    if (!survey_->size.contains(cell) || (sorts & ~at(cell)) == 0) return;
    const unsigned number = survey_->size.number(cell);
    possible_[number] |= sorts;
    if (!is_queued_[number]) queue_.push_back(cell);
    is_queued_[number] = true;
  }

  void spread_from(Cell cell) {
    const Survey& survey = *survey_;
    is_queued_[survey.size.number(cell)] = false;
    const Sorts boxes = survey.census.pushable;
    for (const Offset step : kDirections) {
      const Cell next = cell + step;
      const Sorts players = at(cell) & survey.deeds.other_players;
      if (players != 0 && may_step_onto(survey, players, next)) add(players, next);
      if (!survey.size.contains(next) || survey.is_walled(next)) continue;
      if ((at(cell + -step) & Census::kAgent) != 0) add(at(cell) & boxes, next);
      if ((at(cell) & Census::kAgent) == 0) continue;
      add(Census::kAgent, next);
      if (survey.size.contains(next + step) && !survey.is_walled(next + step)) add(at(next) & boxes, next + step);
    }
    for (const Deed& deed : survey.deeds.all) {
      if (deed.kind != Deed::Kind::makes && deed.kind != Deed::Kind::carries && deed.kind != Deed::Kind::drives)
        continue;
      const Stretch& stretch = survey.deeds.stretch_of(deed);
      for (std::size_t which = 0; which < stretch.cells.size(); ++which) {
        if (may_match_among(survey, possible_, stretch, which, cell))
          carry_out(deed, cell + stretch.offset(which, deed.cell));
      }
    }
  }

  void carry_out(const Deed& deed, Cell cell) {
    if (deed.kind == Deed::Kind::drives) {
      if (may_step_onto(*survey_, deed.sorts, cell + *deed.step)) add(deed.sorts & at(cell), cell + *deed.step);
    } else {
      add(deed.kind == Deed::Kind::carries && deed.step ? deed.sorts & at(cell + -*deed.step) : deed.sorts, cell);
    }
  }

  const Survey* survey_;
  std::vector<Sorts> possible_;
  std::vector<bool> is_queued_;
  std::vector<Cell> queue_;
};

}  // namespace

std::vector<Sorts> find_whereabouts(const Survey& survey) { return Spreader(survey).run(); }

bool has_few_sites(const Survey& survey) {
  std::size_t cells = kDirections.size();
  for (const Deed& deed : survey.deeds.all) cells += survey.deeds.stretch_of(deed).cells.size();
  return cells * survey.size.area() <= kMostSites;
}

bool may_hold(const Survey& survey, std::span<const Need> needs, Cell cell) {
  return may_hold_among(survey, survey.possible, needs, cell);
}

bool may_match(const Survey& survey, const Stretch& stretch, std::size_t which, Cell cell) {
  return may_match_among(survey, survey.possible, stretch, which, cell);
}

bool may_step_onto(const Survey& survey, Sorts sorts, Cell cell) {
  if (!survey.size.contains(cell)) return false;
  const Sorts scenery = survey.census.scenery[survey.size.number(cell)];
  Sorts free = survey.is_walled(cell) ? 0 : sorts & ~survey.census.layer_mates(sorts);
  for (const Sorts layer : survey.census.layers) free |= (layer & scenery) == 0 ? layer & sorts : 0;
  return free != 0;
}

bool may_push(const Survey& survey, Cell cell, Offset step) {
  const Cell behind = cell + -step;
  return survey.size.contains(behind) && (survey.possible[survey.size.number(behind)] & Census::kAgent) != 0 &&
         survey.size.contains(cell + step) && !survey.is_walled(cell + step);
}

std::optional<std::pair<Cell, Cell>> move_by(const Survey& survey, const Deed& deed, Cell cell) {
  const Stretch& stretch = survey.deeds.stretch_of(deed);
  if (!may_match(survey, stretch, deed.cell, cell)) return std::nullopt;
  if (deed.kind == Deed::Kind::carries) return std::pair(cell + -*deed.step, cell);
  const Cell to = cell + *deed.step;
  if (!may_step_onto(survey, deed.sorts, to)) return std::nullopt;
  // What is solid can follow the agent only if that makes way.
  const bool follows = is_heading(stretch.intent) && stretch.offset(deed.cell, *stretch.anchor) == *deed.step &&
                       (deed.sorts & ~survey.census.solid) == 0 && survey.census.layer_mates(deed.sorts) == 0;
  const Sorts upset = survey.deeds.moved() | survey.deeds.done(Deed::Kind::removes);
  if (follows && survey.has_plain_steps && survey.agent_keeps_out_of_walls && (upset & Census::kAgent) == 0 &&
      (!survey.size.contains(to + stretch.heading()) || survey.is_walled(to + stretch.heading()))) {
    return std::nullopt;
  }
  return std::pair(cell, to);
}

Sorts surely_meeting(const Census& census, std::span<const Need> needs) {
  if (needs.size() != 1 || needs[0].is_absent) return 0;
  const Sorts sorts = census.must(needs[0].selector);
  if (needs[0].braces < 0) return sorts;
  // Braces that only name a field's value ask for no more than its component.
  const language::Program& program = *census.program;
  const std::vector<language::FieldClause>& clauses = program.braces[static_cast<std::size_t>(needs[0].braces)].clauses;
  if (clauses.size() != 1 || clauses[0].binds < 0) return 0;
  const auto named =
      std::ranges::find(program.named_components, program.fields[static_cast<std::size_t>(clauses[0].field)].schema);
  if (named == program.named_components.end()) return 0;
  return sorts & census.surely_having[static_cast<std::size_t>(named - program.named_components.begin())];
}

}  // namespace gridwright
