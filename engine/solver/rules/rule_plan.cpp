#include "engine/solver/rules/rule_plan.hpp"

#include <algorithm>
#include <iterator>

#include "engine/solver/rules/errands.hpp"
#include "engine/solver/rules/locality.hpp"
#include "engine/solver/rules/whereabouts.hpp"

namespace gridwright {
namespace {

/// Anonymous pieces may change their slots, but not their sort.
class SortLocator final : public Locator {
 public:
  SortLocator(std::shared_ptr<const Survey> survey, const FloorPlan& plan, Sorts sorts)
      : survey_(std::move(survey)),
        agent_(plan.agent()),
        sorts_(sorts),
        count_(plan.deliveries()),
        is_on_plan_(survey_->size.area()) {
    for (TileNumber tile = 0; tile < plan.count(); ++tile) is_on_plan_[survey_->size.number(plan.cell(tile))] = true;
  }

  Cell agent(const World& world) const override { return world.cell_of(agent_); }
  std::size_t deliveries() const override { return count_; }
  void find_deliveries(const World& world, std::span<Cell> cells) const override {
    std::size_t found = 0;
    survey_->census.each_piece(world, [&](Sorts sort, Cell cell) {
      if ((sort & sorts_) != 0 && is_on_plan_[survey_->size.number(cell)]) cells[found++] = cell;
    });
  }

 private:
  std::shared_ptr<const Survey> survey_;
  Entity agent_;
  Sorts sorts_;
  std::size_t count_;
  std::vector<bool> is_on_plan_;  ///< A piece that is not never moves.
};

/// Whether a deed carries a piece, if at all, only to where nothing that stops the agent is.
bool finds_room(const Survey& survey, const Deed& deed, Sorts stopping) {
  const Stretch& stretch = survey.deeds.stretch_of(deed);
  for (const language::Need& need : stretch.cells[deed.cell].needs)
    stopping &= need.is_absent && need.braces < 0 ? ~survey.census.must(need.selector) : ~Sorts{0};
  return deed.kind != Deed::Kind::carries ||
         (stopping == 0 && stretch.is_whole && deed.put->intent == language::Intent::none);
}

/// Those that may be behind a deed's piece and about to take the same step. None unless the deed asks for one.
Sorts pushers_of(const Survey& survey, const Deed& deed) {
  const Stretch& stretch = survey.deeds.stretch_of(deed);
  const Offset step = deed.step.value_or(Offset{});
  const int ahead = deed.kind == Deed::Kind::carries ? 2 : 1;
  for (std::size_t cell = 0; cell < stretch.cells.size(); ++cell) {
    if (stretch.offset(cell, deed.cell) != Offset{step.x * ahead, step.y * ahead}) continue;
    for (const language::Need& need : stretch.cells[cell].needs) {
      if (!need.is_absent && is_heading(need.intent) && kDirections[static_cast<std::size_t>(need.intent)] == step)
        return survey.census.may(need.selector) & survey.deeds.intending;
    }
  }
  return 0;
}

/// The sorts that rules move just as the agent moves boxes: it always follows, since nothing else that stops it can be
/// on their cell or come there.
Sorts find_rocks(const Survey& survey) {
  const Census& census = survey.census;
  const Deeds& deeds = survey.deeds;
  const Sorts steered = deeds.done(Deed::Kind::drives) | deeds.done(Deed::Kind::halts);
  const Sorts stopping = (census.maybe_solid | census.layer_mates(Census::kAgent)) & ~Census::kAgent;
  if (!survey.has_plain_steps || (steered & Census::kAgent) != 0) return 0;
  const Sorts carried = deeds.done(Deed::Kind::carries);
  const Sorts unruly =
      survey.erratic | census.pushable | census.stacked | deeds.other_players | deeds.done(Deed::Kind::removes);
  Sorts rocks = (deeds.done(Deed::Kind::drives) ^ carried) & stopping & ~unruly;
  for (const Sorts here : census.at_start) rocks &= std::popcount(here & stopping) > 1 ? ~here : ~Sorts{0};
  each_sort(rocks, [&](std::size_t sort) {
    const Sorts layer = census.layer_mates(Sorts{1} << sort);
    const Sorts passed = stopping & ~(layer != 0 ? layer : census.solid | census.machines);
    if (passed != 0 || (layer == 0 && (census.solid >> sort & 1U) == 0)) rocks &= ~(Sorts{1} << sort);
  });
  for (Sorts before = 0; std::exchange(before, rocks) != rocks;) {
    for (const Deed& deed : deeds.all) {
      const Sorts pushers = pushers_of(survey, deed);
      const Sorts allowed = Census::kAgent | (deed.kind == Deed::Kind::drives && (rocks & carried) == 0 ? rocks : 0);
      if (deed.is_a_move() && (pushers == 0 || (pushers & ~allowed) != 0 || !finds_room(survey, deed, stopping)))
        rocks &= ~deed.sorts;
    }
  }
  const Sorts arriving = (deeds.moved() & ~rocks) | deeds.done(Deed::Kind::makes) | census.spawned;
  const bool are_kept_apart =
      (census.pushable == 0 || (rocks & ~census.solid) == 0) && (census.layer_mates(rocks) & census.machines) == 0;
  return (arriving & stopping) == 0 && are_kept_apart ? rocks : 0;
}

/// Whether no rule but a push of rocks can tell a step that fails from waiting.
bool is_stopping_waiting(const Survey& survey, Sorts rocks) {
  const auto reads_intents = [](const language::CellPattern& cell) {
    return std::ranges::count(cell.needs, language::Intent::unstated, &language::Need::intent) < std::ssize(cell.needs);
  };
  const auto is_about_intents = [&](const Stretch& stretch) {
    return std::ranges::any_of(stretch.variant->brackets, [&](const language::Bracket& bracket) {
      return std::ranges::any_of(bracket.cells, reads_intents);
    });
  };
  const auto is_harmless = [&](const Deed& deed) {
    if (deed.is_a_move() && (deed.sorts & ~rocks) == 0) return true;
    if (deed.kind == Deed::Kind::drives) return false;
    if (deed.kind == Deed::Kind::halts && (deed.sorts & ~rocks) == 0) return true;
    return !is_about_intents(survey.deeds.stretch_of(deed)) &&
           (deed.kind != Deed::Kind::halts || (deed.sorts & Census::kAgent) == 0);
  };
  const auto only_cancels_steps = [&](const Stretch& stretch) {
    const language::Commands& given = stretch.rule->commands;
    const bool may_cancel = given.cancel || stretch.rule->line == survey.forbidden_line;
    return !is_about_intents(stretch) || (!given.win && !given.again && (!may_cancel || is_heading(stretch.intent)));
  };
  return survey.deeds.other_players == 0 && !survey.program().has_chance &&
         std::ranges::all_of(survey.deeds.all, is_harmless) &&
         std::ranges::all_of(survey.deeds.stretches, only_cancels_steps);
}

/// Where the agent may be when a rule gives the command `win`. Nothing if that can be anywhere.
std::optional<std::vector<Cell>> places_of_win_commands(const Survey& survey) {
  const std::vector<Stretch>& stretches = survey.deeds.stretches;
  std::vector<Cell> cells;
  for (const Stretch& stretch : stretches) {
    if (!stretch.rule->commands.win) continue;
    const auto is_anchored = [&](const Stretch& other) { return other.variant == stretch.variant && other.anchor; };
    if (!has_few_sites(survey) || std::ranges::none_of(stretches, is_anchored)) return std::nullopt;
    each_cell_of(survey.size, [&](Cell cell) {
      if (stretch.anchor && may_match(survey, stretch, *stretch.anchor, cell)) cells.push_back(cell);
    });
  }
  std::ranges::sort(cells, reads_before);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

class RelaxationWriter {
 public:
  RelaxationWriter(const Survey& survey, const World& start)
      : survey_(&survey), world_(&start), errands_(find_errands(survey, start)), relaxation_(survey.systems) {}

  Relaxation run(Sorts& delivered) && {
    if (!survey_->agent_keeps_out_of_walls) {
      relaxation_.is_walled = [](const State& /*state*/, Cell /*cell*/) { return false; };
      relaxation_.barriers.clear();
    }
    add_rocks();
    relaxation_.is_stopping_waiting &= is_stopping_waiting(*survey_, rocks_);
    if (!survey_->program().commands.win) delivered = add_deliveries();
    if (delivered == 0) add_way();
    if (survey_->objective.is_complete) relax_locality(*survey_, relaxation_);
    if (survey_->objective.ends_on_goal)
      std::ranges::copy(survey_->objective.goals, std::back_inserter(relaxation_.watched));
    return std::move(relaxation_);
  }

 private:
  Sorts sort_of(Entity piece) const { return survey_->census.of_live(*world_, piece); }
  std::vector<Entity> pieces_of(Sorts sorts) const {
    std::vector<Entity> pieces = world_->live_entities();
    std::erase_if(pieces, [&](Entity piece) { return (sort_of(piece) & sorts) == 0; });
    return pieces;
  }

  void add_rocks() {
    rocks_ = survey_->agent_keeps_out_of_walls ? find_rocks(*survey_) : 0;
    if (rocks_ == 0) return;
    std::erase_if(relaxation_.wanderers, [&](Entity piece) { return (sort_of(piece) & rocks_) != 0; });
    std::ranges::copy(pieces_of(rocks_), std::back_inserter(relaxation_.pushed));
    // What has a body but is not solid stops a box, and no rock.
    for (Relaxation::Barrier& barrier : relaxation_.barriers) barrier.bars_pushed = false;
    const auto is_passed_on = [&](const Deed& deed) {
      return (deed.sorts & rocks_) != 0 && (pushers_of(*survey_, deed) & rocks_) != 0;
    };
    if (std::ranges::any_of(survey_->deeds.all, is_passed_on))
      relaxation_.pushed_at_once = std::max(relaxation_.pushed_at_once, static_cast<int>(relaxation_.pushed.size()));
  }

  Sorts add_deliveries() {
    Sorts pushed = 0;
    for (const Entity piece : relaxation_.pushed) pushed |= sort_of(piece);
    for (const Entity piece : relaxation_.wanderers) pushed &= ~sort_of(piece);
    pushed &= (survey_->census.solid | rocks_) & ~survey_->deeds.done(Deed::Kind::makes) & ~survey_->census.machines &
              ~survey_->census.spawned;
    for (const Errand& errand : errands_) {
      const bool needs_all =
          errand.kind == Errand::Kind::each_piece ||
          (errand.kind == Errand::Kind::each_goal && pieces_of(errand.sorts).size() == errand.goals.size());
      const Sorts sorts = errand.sorts & pushed;
      if (!needs_all || sorts == 0 || (sorts & ~(rocks_ | survey_->census.pushable)) != 0 ||
          (errand.kind == Errand::Kind::each_goal && (errand.sorts & survey_->census.spawned) != 0)) {
        continue;
      }
      relaxation_.goals = errand.goals;
      relaxation_.to_deliver = pieces_of(sorts);
      return sorts;
    }
    return 0;
  }

  void add_way() {
    const Errand* way = nullptr;
    for (const Errand& errand : errands_) {
      if (errand.sorts == Census::kAgent && (way == nullptr || errand.goals.size() < way->goals.size())) way = &errand;
    }
    const std::optional<std::vector<Cell>> commanded = places_of_win_commands(*survey_);
    // Goals are watched, so with many of them there would be little to walk on.
    if (way != nullptr && commanded && 4 * (way->goals.size() + commanded->size()) <= survey_->size.area() + 4) {
      relaxation_.ends_on_goal = true;
      relaxation_.goals = way->goals;
      std::ranges::copy(*commanded, std::back_inserter(relaxation_.goals));
    }
    if (survey_->program().commands.win || !survey_->objective.is_complete) return;
    std::ranges::copy_if(survey_->objective.to_pick_up, std::back_inserter(relaxation_.to_pick_up), [&](Entity item) {
      const Sorts unsteady = survey_->changed | survey_->deeds.done(Deed::Kind::makes) | survey_->census.spawned;
      return world_->alive(item) && (sort_of(item) & unsteady) == 0;
    });
  }

  const Survey* survey_;
  const World* world_;
  std::vector<Errand> errands_;
  Relaxation relaxation_;
  Sorts rocks_ = 0;
};

/// Travel tables know items and aids by their entities. Returns false if one of them can be made.
bool name_pieces(const Survey& survey, const Relaxation& relaxation, State& start) {
  Sorts sorts = 0;
  for (const Entity item : relaxation.to_pick_up) sorts |= survey.census.of_live(start.world(), item);
  for (const Relaxation::Aid& aid : relaxation.aids) sorts |= survey.census.of_live(start.world(), aid.entity);
  if (sorts == 0) return true;
  const auto setup = std::make_shared<Setup>(start.setup());
  for (const Entity piece : start.world().live_entities()) {
    if ((survey.census.of_live(start.world(), piece) & sorts) == 0) continue;
    if (piece.index >= setup->identities.size() || setup->identities[piece.index] == Identity::makeable) return false;
    setup->identities[piece.index] = Identity::named;
  }
  start = State(start.world(), setup, start.lifecycle());
  return true;
}

}  // namespace

std::optional<RulePlan> plan_under_rules(const std::shared_ptr<const Survey>& survey, State& start) {
  if (!survey->agent_obeys || !start.setup().move.fixed || is_anonymous(start.setup(), start.agent().index))
    return std::nullopt;
  Sorts delivered = 0;
  Relaxation relaxation = RelaxationWriter(*survey, start.world()).run(delivered);
  if (!name_pieces(*survey, relaxation, start)) return std::nullopt;
  std::optional<FloorPlan> plan = FloorPlan::of(start, std::move(relaxation));
  if (!plan) return std::nullopt;
  if (plan->deliveries() == 0) return RulePlan{*std::move(plan), 0};
  std::size_t on_plan = 0;
  survey->census.each_piece(start.world(), [&](Sorts sort, Cell cell) {
    on_plan += (sort & delivered) != 0 && plan->tile(cell) != plan->nowhere() ? 1U : 0U;
  });
  // Pieces of one sort can differ, so that only some of them are pushed.
  if (on_plan != plan->deliveries()) return std::nullopt;
  plan->locate_by(std::make_shared<SortLocator>(survey, *plan, delivered));
  return RulePlan{*std::move(plan), delivered};
}

}  // namespace gridwright
