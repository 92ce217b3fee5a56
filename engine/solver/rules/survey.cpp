#include "engine/solver/rules/survey.hpp"

#include <algorithm>
#include <iterator>

#include "engine/language/systems.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/damage.hpp"
#include "engine/solver/floor_plan.hpp"
#include "engine/solver/rules/whereabouts.hpp"

namespace gridwright {
namespace {

/// The relaxations of the built-in systems rest on every other field.
bool may_be_assigned(const Schema* schema) {
  return (schema->promises.still && schema->promises.unread) || schema->id == component_id<Health>;
}

/// With one of each piece that the rules can make, so that the systems can say what it would mean to them.
State with_samples(const State& start, std::vector<Entity>& samples) {
  State state = start;
  state.set_lifecycle(without_rounds(start.lifecycle()));
  World& world = state.world();
  const language::Program& program = *start.setup().program;
  for (const Blueprint& blueprint : start.setup().blueprints) {
    if (!std::ranges::binary_search(program.made_kinds, program.kind_named(blueprint.prefab))) continue;
    samples.push_back(world.create(world.slot_count()));
    for (const auto& [schema, row] : blueprint.components) world.write(samples.back(), *schema, row.data());
    world.emplace(samples.back(), Position{start.agent() ? world.cell_of(start.agent()) : Cell{}});
  }
  return state;
}

bool consumes_bodies(const Lifecycle& lifecycle) {
  return std::ranges::any_of(lifecycle.systems(Phase::settle),
                             [](const System& each) { return each.promises.consumes; });
}

/// An intent belongs to a layer's slot, and can pass from one piece to the next.
Sorts find_heirs_of_intents(const Census& census, const Deeds& deeds) {
  Sorts heirs = deeds.sharing_slots;
  for (const Deed& deed : deeds.all) {
    const Stretch& stretch = deeds.stretch_of(deed);
    const bool is_placed = deed.kind == Deed::Kind::makes || deed.kind == Deed::Kind::carries;
    const bool is_banned = deed.kind == Deed::Kind::removes && !stretch.cells[deed.cell].bans.empty();
    if (!stretch.is_late &&
        (is_banned || !deed.is_orderly || (is_placed && deed.put->intent == language::Intent::unstated)))
      heirs |= census.layer_mates(deed.sorts);
  }
  return heirs & deeds.intending & census.live;
}

/// The agent follows a box out of a wall into it.
bool may_wall_in_a_box(const Survey& survey, const Deed& deed) {
  const Census& census = survey.census;
  const Sorts boxes = deed.sorts & census.pushable;
  if (deed.kind == Deed::Kind::drives) return census.layer_mates(boxes) != 0;
  if (boxes == 0 || (deed.kind != Deed::Kind::makes && deed.kind != Deed::Kind::carries)) return false;
  return std::ranges::none_of(survey.deeds.stretch_of(deed).cells[deed.cell].needs, [&](const language::Need& need) {
    if (need.is_absent)
      return need.braces < 0 && (census.maybe_solid & census.fixed & ~census.must(need.selector)) == 0;
    return (census.may(need.selector) & ~census.pushable) == 0;
  });
}

void study_agent(const State& start, Survey& survey) {
  const Census& census = survey.census;
  const Deeds& deeds = survey.deeds;
  const language::Program& program = survey.program();
  const Sorts upset = survey.erratic | (program.commands.again ? deeds.done(Deed::Kind::drives) : 0) |
                      (program.player.empty() ? 0 : deeds.done(Deed::Kind::removes));
  if (!start.agent() || (upset & Census::kAgent) != 0 || start.world().has<Pushable>(start.agent())) return;
  survey.agent_obeys = (deeds.done(Deed::Kind::carries) & Census::kAgent) == 0;
  const auto is_leap = [&](const Deed& deed) {
    return deed.kind == Deed::Kind::carries && (deed.sorts & Census::kAgent) != 0 && !survey.is_agents_step(deed);
  };
  const bool steps_plainly = survey.has_single_steps && !survey.has_throws;
  survey.agent_walks = steps_plainly;
  survey.agent_steps = steps_plainly && std::ranges::none_of(deeds.all, is_leap) &&
                       (survey.agent_obeys || (deeds.done(Deed::Kind::drives) & Census::kAgent) == 0);
  survey.agent_keeps_out_of_walls =
      (census.layer_mates(deeds.intending) & census.pushable & (survey.erratic | deeds.other_players)) == 0 &&
      std::ranges::none_of(deeds.all, [&](const Deed& deed) { return may_wall_in_a_box(survey, deed); });
  survey.has_plain_steps = steps_plainly && !survey.has_refined_bodies &&
                           std::ranges::all_of(start.lifecycle().systems(Phase::submove), [](const System& system) {
                             return system.needs.empty() || system.needs == schemas_of<Pushable>();
                           });
}

bool only_agent_wears_floors(const Survey& survey, Sorts wandering) {
  const Census& census = survey.census;
  const Deeds& deeds = survey.deeds;
  const Sorts restless = wandering | deeds.moved() | deeds.done(Deed::Kind::makes) | deeds.done(Deed::Kind::removes) |
                         census.pushable | census.spawned;
  const Sorts weighty = (census.machines | census.heavy) & ~Census::kAgent;
  return (restless & weighty) == 0 && (census.stacked & census.machines) == 0 && !survey.has_refined_bodies &&
         std::ranges::none_of(census.at_start, [&](Sorts here) {
           return (here & census.machines) != 0 && std::popcount(here & weighty) > 1;
         });
}

/// Returns whether the systems' relaxation still holds, whatever the rules move and make.
bool add_wanderers(const State& sampled, const std::vector<Entity>& samples, Survey& survey) {
  const World& world = sampled.world();
  const Census& census = survey.census;
  const Deeds& deeds = survey.deeds;
  Relaxation& systems = survey.systems;
  const Sorts heirs = find_heirs_of_intents(census, deeds);
  if (!systems.sinks.empty())
    std::ranges::copy(std::exchange(systems.pushed, {}), std::back_inserter(systems.wanderers));
  Sorts wandering = heirs;
  for (const Entity piece : systems.wanderers) wandering |= census.of_live(world, piece);
  survey.erratic = wandering | census.machines;
  if (!only_agent_wears_floors(survey, wandering)) systems.wear = {};
  if (survey.has_throws || consumes_bodies(sampled.lifecycle()))
    survey.erratic |= census.bodies & census.live & ~Census::kAgent;
  if (!survey.has_single_steps || systems.pushed_at_once > 1) survey.erratic |= census.pushable;
  survey.rooted = census.all & ~(survey.erratic | deeds.moved() | census.pushable | Census::kAgent);
  survey.changed = (heirs | deeds.moved() | deeds.done(Deed::Kind::removes)) & ~Census::kAgent;

  const auto is_sample = [&](Entity piece) { return piece.index >= samples.front().index; };
  const auto is_changed = [&](Entity piece) {
    return !piece.is_scenery() &&
           ((!samples.empty() && is_sample(piece)) || (census.of_live(world, piece) & survey.changed) != 0);
  };
  if (std::ranges::any_of(systems.fixtures, is_changed) ||
      std::ranges::any_of(systems.aids, is_changed, &Relaxation::Aid::entity)) {
    return false;
  }
  std::erase_if(systems.pushed, is_changed);
  std::ranges::copy_if(world.live_entities(), std::back_inserter(systems.wanderers), is_changed);
  return true;
}

}  // namespace

bool Survey::is_agents_step(const Deed& deed) const {
  const Stretch& stretch = deeds.stretch_of(deed);
  return deed.sorts == Census::kAgent && stretch.is_whole && is_heading(stretch.intent) &&
         deed.step == stretch.heading() && deed.put->intent == language::Intent::none;
}

std::shared_ptr<const Survey> Survey::of(const State& start) {
  const Setup& setup = start.setup();
  if (setup.program == nullptr || setup.slot_rules != nullptr || setup.program->commands.restart ||
      setup.program->settings().as_puzzlescript || !start.lifecycle().all_promise(&SystemPromises::contained) ||
      !setup.move.reads.declared || !setup.objective.reads.declared) {
    return nullptr;
  }
  std::optional<Census> census = Census::of(start);
  if (!census || !census->is_plain || !std::ranges::all_of(census->assigned, may_be_assigned)) return nullptr;
  std::vector<Entity> samples;
  const State sampled = with_samples(start, samples);
  Relaxation systems = relaxation_of_systems(sampled);
  const bool has_throws = !systems.jumps.empty() || !systems.drifts.empty();
  std::optional<Deeds> deeds = Deeds::of(*census, has_throws || !systems.aids.empty());
  if (!systems.is_complete || systems.is_walled == nullptr || !deeds) return nullptr;

  const auto survey =
      std::make_shared<Survey>(Survey{start.world().size(), setup.judge, setup.forbidden_line, setup.program,
                                      *std::move(census), *std::move(deeds), std::move(systems)});
  survey->has_throws = has_throws;
  survey->has_refined_bodies = has_refined_blocking(sampled.world());
  survey->has_single_steps =
      setup.move.plan == standard_rules().find_move("default")->plan && survey->systems.aids.empty();
  if (!add_wanderers(sampled, samples, *survey)) return nullptr;
  const bool is_replaced = setup.objective.name == "default" && !setup.program->wins.empty();
  survey->objective.is_complete = is_replaced || (setup.objective.relax != nullptr && start.agent());
  if (survey->objective.is_complete && !is_replaced) setup.objective.relax(sampled, survey->objective);
  if (!survey->has_refined_bodies) survey->walls = survey->census.solid & survey->census.fixed;
  study_agent(sampled, *survey);
  survey->possible = find_whereabouts(*survey);
  return survey;
}

Lifecycle without_rounds(const Lifecycle& lifecycle) {
  return lifecycle.narrowed([](const Schema& /*schema*/) { return true; },
                            [](const System& system) { return !language::plays_rules(system); });
}

}  // namespace gridwright
