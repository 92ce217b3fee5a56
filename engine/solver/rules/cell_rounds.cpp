#include "engine/solver/rules/cell_rounds.hpp"

#include <algorithm>

namespace gridwright {
namespace {

using language::CellPattern;
using language::Condition;
using language::Intent;
using language::Need;
using language::Put;

void add_glimpse(std::vector<Glimpse>& glimpses, const Glimpse& glimpse) {
  if (std::ranges::find(glimpses, glimpse) == glimpses.end()) glimpses.push_back(glimpse);
}

Sorts followed_sorts(const Survey& survey) {
  Sorts sorts = survey.rooted & ~survey.census.stacked;
  for (const Deed& deed : survey.deeds.all) {
    const language::CellPattern& cell = survey.deeds.stretch_of(deed).cells[deed.cell];
    const auto is_kept = [&](const Put& put) {
      return put.kept >= 0 && (survey.census.may(put.selector) & deed.sorts) != 0;
    };
    // A piece that one term removes and another keeps is spared.
    if (!deed.is_orderly ||
        (deed.kind == Deed::Kind::removes && deed.put == nullptr && std::ranges::any_of(cell.puts, is_kept)))
      sorts &= ~deed.sorts;
  }
  return sorts;
}

}  // namespace

CellRounds::CellRounds(const Survey& survey)
    : survey_(&survey),
      census_(&survey.census),
      rooted_(followed_sorts(survey)),
      loose_(census_->all & ~rooted_ & ~Census::kAgent) {
  const language::Program& program = survey.program();
  const auto is_in_loop = [](const language::Group& group) { return group.loop_line != 0 || group.loops_to >= 0; };
  const std::array has_loop{std::ranges::any_of(program.early, is_in_loop),
                            std::ranges::any_of(program.late, is_in_loop)};
  for (const Stretch& stretch : survey.deeds.stretches) {
    // A loop at its cap skips the rules after it.
    const bool is_looped = has_loop.at(stretch.is_late ? 1 : 0);
    const language::Group& group = program.group(stretch.group);
    if (stages_.empty() || stages_.back().is_late != stretch.is_late ||
        (!is_looped && stages_.back().stretches.front().group != stretch.group)) {
      stages_.push_back({{&stretch, 0}, !is_looped && !group.is_random && group.rigid_number == 0, stretch.is_late});
    }
    stages_.back().stretches = {stages_.back().stretches.data(), &stretch + 1};
  }
}

std::vector<Glimpse> CellRounds::play(const Glimpse& before, Offset step, int cells) {
  step_ = step;
  cells_ = cells;
  std::vector<Glimpse> glimpses{before};
  play_round(glimpses);
  for (std::size_t i = 0; survey_->program().commands.again && i < glimpses.size(); ++i) {
    std::vector<Glimpse> later{glimpses[i]};
    play_round(later);
    for (const Glimpse& glimpse : later) add_glimpse(glimpses, glimpse);
  }
  std::erase_if(glimpses, [&](const Glimpse& glimpse) {
    return std::ranges::any_of(survey_->program().losses, [&](const Condition& loss) {
      return holds(loss, glimpse, 0) == Truth::yes || holds(loss, glimpse, cells - 1) == Truth::yes;
    });
  });
  return glimpses;
}

void CellRounds::play_round(std::vector<Glimpse>& glimpses) {
  auto stage = stages_.begin();
  for (; stage != stages_.end() && !stage->is_late; ++stage) run(*stage, glimpses);
  move_agent(glimpses);
  for (; stage != stages_.end(); ++stage) run(*stage, glimpses);
}

/// A group may stop at any change, as it does at its cap. But it cannot pass over a sure match and change nothing.
void CellRounds::run(const Stage& stage, std::vector<Glimpse>& glimpses) {
  std::vector<Glimpse> changed;
  if (is_exhausted()) glimpses.clear();
  std::erase_if(glimpses,
                [&](const Glimpse& glimpse) { return add_changes(stage, glimpse, changed) && stage.is_certain; });
  for (std::size_t i = 0; i < changed.size(); ++i) {
    const Glimpse glimpse = changed[i];
    add_glimpse(glimpses, glimpse);
    add_changes(stage, glimpse, changed);
  }
}

/// Returns whether some match surely makes a change, or cancels.
bool CellRounds::add_changes(const Stage& stage, const Glimpse& glimpse, std::vector<Glimpse>& changed) {
  bool is_sure = false;
  for (const Stretch& stretch : stage.stretches) {
    if (is_exhausted()) break;
    for (std::size_t i = 0; i < stretch.cells.size() * static_cast<std::size_t>(cells_); ++i) {
      const Offset back = stretch.offset(i % stretch.cells.size(), 0);
      const Offset first = i < stretch.cells.size() ? back : Offset{back.x + step_.x, back.y + step_.y};
      ++work_;
      const Truth truth = matches(stretch, first, glimpse);
      if (truth == Truth::no) continue;
      rewrite(stretch, first, glimpse);
      work_ += results_.size() * changed.size();
      is_sure |= truth == Truth::yes && std::ranges::count(results_, glimpse) == 0;
      for (const Glimpse& result : results_) {
        if (result != glimpse) add_glimpse(changed, result);
      }
    }
  }
  return is_sure;
}

void CellRounds::move_agent(std::vector<Glimpse>& glimpses) const {
  const Sorts own_layer = census_->layer_mates(Census::kAgent);
  // The agent follows a box that it pushes, whatever else is on that cell.
  const Sorts solid = census_->pushable == 0              ? census_->solid
                      : survey_->agent_keeps_out_of_walls ? survey_->walls & ~census_->live
                                                          : 0;
  const Sorts stopping = own_layer | (survey_->has_refined_bodies ? 0 : solid);
  for (Glimpse glimpse : std::exchange(glimpses, {})) {
    const bool may_go = std::exchange(glimpse.is_heading, false) && cells_ == 2 && (glimpse.cells[1] & stopping) == 0;
    if (may_go) add_glimpse(glimpses, {glimpse.cells, 1});
    if (!may_go || !survey_->has_plain_steps || ((glimpse.cells[1] | loose_) & (census_->maybe_solid | own_layer)) != 0)
      add_glimpse(glimpses, glimpse);
  }
}

int CellRounds::cell_at(Offset offset) const {
  if (offset == Offset{}) return 0;
  if (offset != step_) return kUnseen;
  return cells_ == 2 ? 1 : kOffBoard;
}

CellRounds::Truth CellRounds::matches(const Stretch& stretch, Offset first, const Glimpse& glimpse) const {
  Truth truth = stretch.is_whole ? Truth::yes : Truth::maybe;
  for (std::size_t i = 0; i < stretch.cells.size() && truth != Truth::no; ++i) {
    const Offset offset = Cell{first.x, first.y} + stretch.offset(0, i) - Cell{};
    const int cell = cell_at(offset);
    if (cell == kOffBoard) return Truth::no;
    truth = std::min(
        {truth, cell == kUnseen ? Truth::maybe : Truth::yes, holds(stretch.cells[i].needs, glimpse, cell, offset)});
  }
  return truth;
}

CellRounds::Truth CellRounds::holds(std::span<const Need> needs, const Glimpse& glimpse, int cell,
                                    Offset offset) const {
  Truth truth = Truth::yes;
  for (const Need& need : needs) truth = std::min(truth, holds(need, glimpse, cell, offset));
  return truth;
}

CellRounds::Truth CellRounds::holds(const Need& need, const Glimpse& glimpse, int cell, Offset offset) const {
  Sorts sure = cell != kUnseen ? glimpse.cells.at(static_cast<std::size_t>(cell)) : 0;
  Sorts unsure = cell != kUnseen ? loose_ : loose_ | rooted_;
  static_assert(kUnseen == Glimpse::kElsewhere);
  if (cell == glimpse.agent) (cell != kUnseen ? sure : unsure) |= Census::kAgent;
  if (need.intent != Intent::unstated) {
    const Sorts intending = survey_->deeds.intending;
    Sorts fitting = is_action(need.intent) ? intending : ~Sorts{0};
    Sorts surely_fitting = is_action(need.intent) ? 0 : ~intending;
    if (is_heading(need.intent)) {
      const Offset heading = kDirections[static_cast<std::size_t>(need.intent)];
      surely_fitting |= Census::kAgent;
      if (cell == kUnseen ? offset == -heading : !glimpse.is_heading || heading != step_) fitting &= ~Census::kAgent;
    } else if (glimpse.is_heading) {
      fitting &= ~Census::kAgent;
    }
    unsure = (unsure | sure) & fitting;
    sure &= fitting & surely_fitting;
  }
  if (need.braces < 0 && (census_->must(need.selector) & sure) != 0) return need.is_absent ? Truth::no : Truth::yes;
  if ((census_->may(need.selector) & (sure | unsure)) != 0) return Truth::maybe;
  return need.is_absent ? Truth::yes : Truth::no;
}

/// As far as one cell can tell of the whole board.
CellRounds::Truth CellRounds::holds(const Condition& condition, const Glimpse& glimpse, int cell) const {
  const auto is_agent = [&](const Need& need) {
    return !need.is_absent && census_->may(need.selector) == Census::kAgent;
  };
  const Truth subject = holds(condition.subject, glimpse, cell);
  const Truth ground = holds(condition.ground, glimpse, cell);
  const bool is_all = condition.quantifier == Quantifier::all;
  const bool is_some = condition.quantifier == Quantifier::some;
  if (subject == Truth::yes && ground == (is_all ? Truth::no : Truth::yes)) return is_some ? Truth::yes : Truth::no;
  // What is said of the agent is decided on its cell.
  const bool is_decided = cell == glimpse.agent && (std::ranges::any_of(condition.subject, is_agent) ||
                                                    (!is_all && std::ranges::any_of(condition.ground, is_agent)));
  if (is_decided && (subject == Truth::no || ground == (is_all ? Truth::yes : Truth::no)))
    return is_some ? Truth::no : Truth::yes;
  return Truth::maybe;
}

bool CellRounds::may_win(Sorts cell, bool has_agent) const {
  const Glimpse glimpse{{cell, 0}, has_agent ? 0 : Glimpse::kElsewhere};
  return std::ranges::none_of(survey_->program().wins,
                              [&](const Condition& win) { return holds(win, glimpse, 0) == Truth::no; });
}

void CellRounds::rewrite(const Stretch& stretch, Offset first, const Glimpse& glimpse) {
  results_.clear();
  if (stretch.rule->commands.cancel) return;
  results_.push_back(glimpse);
  const auto carries_agent = [&](const Put& put) {
    return put.carried >= 0 && census_->may(put.selector) == Census::kAgent;
  };
  if (glimpse.agent == 0 && std::ranges::any_of(stretch.cells, [&](const CellPattern& pattern) {
        return std::ranges::any_of(pattern.puts, carries_agent);
      })) {
    results_[0] = {glimpse.cells, 1};
  }
  for (std::size_t i = 0; i < stretch.cells.size(); ++i) {
    const int cell = cell_at(Cell{first.x, first.y} + stretch.offset(0, i) - Cell{});
    if (cell >= 0) rewrite(stretch.cells[i], static_cast<std::size_t>(cell));
  }
}

/// Where the agent would be removed the game is lost, so it does no harm to let it stay.
void CellRounds::rewrite(const CellPattern& pattern, std::size_t cell) {
  Sorts taken = 0;
  for (const Put& each : pattern.puts) taken |= each.kept >= 0 ? census_->may(each.selector) : 0;
  for (const language::Take& take : pattern.takes) {
    if (take.is_carried) continue;
    const Sorts named = census_->may(std::ranges::find(pattern.needs, take.binding, &Need::binding)->selector);
    // Two terms can match one piece.
    const Sorts twice = std::exchange(taken, taken | named);
    for (const Glimpse& before : std::exchange(results_, {})) {
      if ((named & loose_) != 0 || (named & twice) != 0) add_glimpse(results_, before);
      each_sort(is_exhausted() ? 0 : named & before.cells.at(cell), [&](std::size_t sort) {
        work_ += results_.size();
        Glimpse after = before;
        after.cells.at(cell) &= ~(Sorts{1} << sort);
        add_glimpse(results_, after);
      });
    }
  }
  for (const int selector : pattern.bans) {
    for (Glimpse& result : results_) result.cells.at(cell) &= ~census_->must(selector);
    maybe_remove(census_->may(selector), cell);
  }
  for (const Put& each : pattern.puts) put(pattern, each, cell);
  for (const Put& each : pattern.pool) maybe_remove(census_->layer_mates(census_->may(each.selector)), cell);
}

void CellRounds::put(const CellPattern& pattern, const Put& put, std::size_t cell) {
  const Sorts named = census_->may(put.selector);
  const Sorts mates = census_->layer_mates(named);
  if (put.carried >= 0) maybe_remove(mates, cell);
  const Sorts made =
      put.kind >= 0 ? census_->of_prefab(survey_->program().vocabulary.kinds[static_cast<std::size_t>(put.kind)].name)
                    : 0;
  for (std::size_t i = 0, count = made != 0 ? results_.size() : 0; i < count && !is_exhausted(); ++i) {
    ++work_;
    const Glimpse before = results_[i];
    if ((before.cells.at(cell) & census_->must(put.selector)) != 0) continue;
    results_[i].cells.at(cell) = (before.cells.at(cell) & ~census_->layer_mates(made)) | (made & rooted_);
    if ((named & (before.cells.at(cell) | loose_)) != 0) results_.push_back(before);
  }
  if (put.intent == Intent::unstated || (named & Census::kAgent) == 0 ||
      (put.kept >= 0 && kept_need(pattern, put).intent == put.intent)) {
    return;
  }
  for (std::size_t i = 0, count = results_.size(); i < count && !is_exhausted(); ++i) {
    ++work_;
    if (results_[i].agent != static_cast<int>(cell)) continue;
    if (named != Census::kAgent) results_.push_back(results_[i]);
    results_[i].is_heading = false;
  }
}

void CellRounds::maybe_remove(Sorts sorts, std::size_t cell) {
  each_sort(sorts & rooted_, [&](std::size_t sort) {
    for (std::size_t i = 0; i < results_.size() && !is_exhausted(); ++i) {
      work_ += results_.size();
      Glimpse after = results_[i];
      after.cells.at(cell) &= ~(Sorts{1} << sort);
      add_glimpse(results_, after);
    }
  });
}

}  // namespace gridwright
