#include "engine/pieces/goals/objectives.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/base/text.hpp"
#include "engine/pieces/goals/exits.hpp"
#include "engine/pieces/items/collecting.hpp"
#include "engine/pieces/items/locks.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

bool agent_on_exit(const State& state) { return is_on_exit(state.world(), state.agent()); }

bool all_collected(const State& state) {
  const auto lying = state.world().view<Required, Position>();
  return lying.begin() == lying.end() && !from_row<CollectGoal>(state.objective_row()).lost_item;
}

void note_lost_item(World& world, Entity doomed) {
  if (world.has<Required>(doomed) && world.has<Position>(doomed))
    world.emplace_or_replace(State::kGameEntity, CollectGoal{true});
}

bool collected_and_on_exit(const State& state) { return agent_on_exit(state) && all_collected(state); }

bool all_unlocked(const State& state) { return state.world().count<Locked>() == 0; }

/// Calls `visit(Entity)` for each exit that has to be covered because a box is gone, and is not.
template <class Visit>
void each_bare_exit(const State& state, Visit visit) {
  if (!from_row<PushGoal>(state.objective_row()).lost_box) return;
  for (const auto [entity, exit, position] : state.world().view<Exit, Position>()) {
    if (!overlaps_any<Pushable>(state.world(), entity)) visit(entity);
  }
}

[[gnu::noinline]] bool is_nothing_owed(const State& state) {
  bool holds = !from_row<PushGoal>(state.objective_row()).must_push;
  each_bare_exit(state, [&](Entity /*exit*/) { holds = false; });
  return holds;
}

[[gnu::flatten]] bool all_pushed_home(const State& state) {
  for (const auto [box, pushable] : state.world().view<Pushable>()) {  // NOLINT(readability-use-anyofallof): no range
    if (!is_on_exit(state.world(), box)) return false;
  }
  return is_nothing_owed(state);
}

void note_lost_box(World& world, Entity doomed) {
  if (world.has<Pushable>(doomed))
    world.update<PushGoal>(State::kGameEntity, [](PushGoal& goal) { goal.lost_box = true; });
}

void note_first_push(Turn& turn) {
  World& world = turn.world();
  if (std::ranges::any_of(turn.moved(), [&](Entity moved) { return world.has<Pushable>(moved); }))
    world.update<PushGoal>(State::kGameEntity, [](PushGoal& goal) { goal.must_push = false; });
}

std::int64_t turns_to_survive(const State& state) {
  return from_row<SurviveExit>(state.setup().objective_parameters.data()).turns;
}

bool survived_and_on_exit(const State& state) {
  return state.turn() >= turns_to_survive(state) && agent_on_exit(state);
}

void lacks_exit(const State& state, std::vector<Lack>& lacks) {
  if (!agent_on_exit(state)) lacks.push_back({state.agent(), "is not on an exit"});
}

void lacks_items(const State& state, std::vector<Lack>& lacks) {
  if (from_row<CollectGoal>(state.objective_row()).lost_item)
    lacks.push_back({{}, "something required was destroyed before it was picked up"});
  for (const auto [item, required, position] : state.world().view<Required, Position>()) {
    lacks.push_back({item, "is required and has not been picked up"});
  }
}

void lacks_items_or_exit(const State& state, std::vector<Lack>& lacks) {
  lacks_items(state, lacks);
  lacks_exit(state, lacks);
}

void lacks_unlocking(const State& state, std::vector<Lack>& lacks) {
  for (const auto [door, locked] : state.world().view<Locked>()) lacks.push_back({door, "is still locked"});
}

void lacks_pushes(const State& state, std::vector<Lack>& lacks) {
  for (const auto [box, pushable] : state.world().view<Pushable>()) {
    if (!is_on_exit(state.world(), box)) lacks.push_back({box, "is not on an exit"});
  }
  each_bare_exit(state, [&](Entity exit) { lacks.push_back({exit, "has no box on it, and a box has been lost"}); });
  if (from_row<PushGoal>(state.objective_row()).must_push) lacks.push_back({{}, "a box must be moved first"});
}

void lacks_turns_or_exit(const State& state, std::vector<Lack>& lacks) {
  const std::int64_t left = turns_to_survive(state) - state.turn();
  if (left > 0) lacks.push_back({{}, counted(left, "more turn") + " must pass before the exit counts"});
  lacks_exit(state, lacks);
}

void exit_steps(const State& state, std::vector<GoalStep>& steps) {
  steps.push_back({"Reach an exit.", "", agent_on_exit(state)});
}

void item_steps(const State& state, std::vector<GoalStep>& steps) {
  const std::size_t all = state.world().count<Required>();
  std::size_t lying = 0;
  for ([[maybe_unused]] const auto item : state.world().view<Required, Position>()) ++lying;
  const bool is_lost = from_row<CollectGoal>(state.objective_row()).lost_item;
  if (all == 0 && !is_lost) return;
  steps.push_back({"Pick up everything required.", is_lost ? "one is lost" : fmt::format("{} of {}", all - lying, all),
                   all_collected(state)});
}

void item_and_exit_steps(const State& state, std::vector<GoalStep>& steps) {
  item_steps(state, steps);
  // A level with no exit is won by its rules, if at all.
  if (state.world().count<Exit>() > 0) exit_steps(state, steps);
}

void lock_steps(const State& state, std::vector<GoalStep>& steps) {
  steps.push_back({"Open every lock.", fmt::format("{} left", state.world().count<Locked>()), all_unlocked(state)});
}

void push_steps(const State& state, std::vector<GoalStep>& steps) {
  std::size_t home = 0;
  for (const auto [box, pushable] : state.world().view<Pushable>()) home += is_on_exit(state.world(), box) ? 1U : 0U;
  const std::size_t boxes = state.world().count<Pushable>();
  steps.push_back({"Push every box onto an exit.", fmt::format("{} of {}", home, boxes), home == boxes});
  std::size_t bare = 0;
  each_bare_exit(state, [&](Entity /*exit*/) { ++bare; });
  if (bare > 0) steps.push_back({"A box is lost, so cover every exit.", fmt::format("{} left", bare)});
  if (from_row<PushGoal>(state.objective_row()).must_push) steps.push_back({"Move a box first."});
}

void survival_steps(const State& state, std::vector<GoalStep>& steps) {
  const std::int64_t turns = turns_to_survive(state);
  steps.push_back({"Stay alive for " + counted(turns, "turn") + ".",
                   fmt::format("{} of {}", std::min<std::int64_t>(state.turn(), turns), turns), state.turn() >= turns});
  exit_steps(state, steps);
}

void relax_goals(const State& start, Relaxation& relaxation) {
  const World& world = start.world();
  // A large agent reaches an exit before its own cell does.
  if (world.live_count(component_id<Exit>) != 0 || world.has<Footprint>(start.agent())) relaxation.is_complete = false;
  for (const auto [entity, exit, position] : world.view<Exit, Position>()) relaxation.goals.push_back(position);
}

void relax_exit(const State& start, Relaxation& relaxation) {
  relax_goals(start, relaxation);
  relaxation.ends_on_goal = true;
}

void relax_items(const State& start, Relaxation& relaxation) {
  for (const auto [item, required, collectible] : start.world().view<Required, Collectible>())
    relaxation.to_pick_up.push_back(item);
}

void relax_items_and_exit(const State& start, Relaxation& relaxation) {
  relax_items(start, relaxation);
  relax_exit(start, relaxation);
}

void relax_deliveries(const State& start, Relaxation& relaxation) {
  relax_goals(start, relaxation);
  relaxation.to_deliver = start.world().entities_with(component_id<Pushable>);
  if (start.setup().program != nullptr) return;
  relaxation.delivered = &schema_of<Pushable>();
  std::set<std::uint32_t> exits;
  for (const Cell goal : relaxation.goals) exits.insert(start.world().size().number(goal));
  const auto is_box = [](const Blueprint& blueprint) {
    return std::ranges::any_of(blueprint.components,
                               [](const auto& component) { return component.first->id == component_id<Pushable>; });
  };
  relaxation.needs_every_delivery = relaxation.to_deliver.size() <= exits.size() &&
                                    start.world().count<Footprint>() == 0 &&
                                    std::ranges::none_of(start.setup().blueprints, is_box);
}

void lint_required(const Piece& piece, Linter& linter) {
  const std::string& objective = linter.level().objective.name;
  if (objective != "collect" && objective != "default") return;
  if (piece.has<Required>() && !piece.has<Collectible>())
    linter.warn("this is required, but cannot be picked up: it is not collectible");
  if (!piece.has<Agent>() &&
      std::ranges::any_of(piece.held, [](const Piece::Holding& holding) { return holding.piece.has<Required>(); }))
    linter.warn("this holds something required, which counts as collected although the agent does not have it");
}

void lint_objective(Linter& linter) {
  const auto warn = [&](std::string message) { linter.report("/objective", std::move(message)); };
  const auto& [objective, parameters] = linter.level().objective;
  if (objective == "default" && linter.has_own_goal()) return;
  const bool ends_on_exit = objective == "default" || objective == "exit" || objective == "survive_exit";
  if (ends_on_exit && linter.has_own_player() && linter.count_with_spawned<Agent>() == 0)
    warn(
        "the objective needs the agent, and the level has none: give the rules a win line, such as win some player on "
        "exit");
  const std::size_t exits = linter.count_with_spawned<Exit>();
  const std::size_t boxes = linter.count<Pushable>();
  if (exits == 0 && ends_on_exit) warn("the objective needs an exit, and the level has none");
  if (objective == "push" && boxes > exits &&
      (exits == 0 || !(linter.is_supplied(kBoxSink) || linter.has_own_removals())))
    warn(fmt::format("there are more boxes ({}) than exits to push them onto ({})", boxes, exits));
  const bool is_empty = (objective == "push" && boxes == 0) ||
                        (objective == "collect" && linter.count<Required>() == 0) ||
                        (objective == "unlock" && linter.count<Locked>() == 0);
  if (is_empty && !linter.has_own_goal() &&
      std::ranges::count(parameters.members(), Value(true), &Value::Member::value) == 0)
    warn(fmt::format("the level has nothing to {}, so any action wins", objective));
  for (const char* loss : {"lost_item", "lost_twin"}) {
    if (parameters[loss].flag()) warn(fmt::format("{} is set, so the level cannot be won", loss));
  }
}

}  // namespace

Schema SurviveExit::declare() {
  return describe<SurviveExit>(
      "survive_exit", "", {},
      {field("turns", &SurviveExit::turns, "Turns that must have passed before the exit counts.")
           .range(0, kLargestAmount)});
}

Schema CollectGoal::declare() {
  Schema schema = describe<CollectGoal>(
      "collect", "What the objective remembers.", {},
      {field("lost_item", &CollectGoal::lost_item, "Something required has been destroyed, so there is no winning.")
           .since(2)
           .shown_as(Widget::when_set)});
  schema.before_destroy = note_lost_item;
  return schema;
}

Schema PushGoal::declare() {
  Schema schema = describe<PushGoal>(
      "push", "What the objective remembers.", {},
      {field("must_push", &PushGoal::must_push,
             "There is no win until a box has moved, as in Sokoban that starts solved.")
           .since(2),
       field("lost_box", &PushGoal::lost_box, "A box has been destroyed, so every exit must be covered too.")
           .since(2)
           .shown_as(Widget::when_set)});
  schema.before_destroy = note_lost_box;
  return schema;
}

void add_objectives(Kit& kit) {
  const Reads board{.declared = true};
  const Reads required{.declared = true, .components = schemas_of<Required>()};
  const auto add = [&](decltype(Objective::steps) steps, Objective objective) {
    objective.steps = steps;
    kit.rules.add_objective(std::move(objective));
  };
  add(item_and_exit_steps,
      {"default", "Pick up everything required, then reach an exit.", collected_and_on_exit, required,
       &schema_of<CollectGoal>(), lacks_items_or_exit, relax_items_and_exit, &schema_of<Required>()});
  add(exit_steps, {"exit", "Reach an exit.", agent_on_exit, board, nullptr, lacks_exit, relax_exit});
  add(item_steps, {"collect", "Pick up everything required.", all_collected, required, &schema_of<CollectGoal>(),
                   lacks_items, relax_items, &schema_of<Required>()});
  add(lock_steps, {"unlock", "Open every lock.", all_unlocked, board, nullptr, lacks_unlocking, relaxes_nothing});
  add(push_steps, {"push", "Push every box onto an exit.", all_pushed_home, board, &schema_of<PushGoal>(), lacks_pushes,
                   relax_deliveries, &schema_of<Pushable>()});
  kit.rules.add_system({.name = "first_push",
                        .help = "Notes that a box has moved, for an objective that must have a push.",
                        .run = system_function<note_first_push>,
                        .needs = schemas_of<PushGoal>(),
                        .promises = {.contained = true, .settled = true, .local = true},
                        .relax = relaxes_nothing});
  add(survival_steps, {"survive_exit",
                       "Stay alive for some turns, then reach an exit.",
                       survived_and_on_exit,
                       {.declared = true, .turn_horizon = turns_to_survive},
                       &schema_of<SurviveExit>(),
                       lacks_turns_or_exit,
                       relax_exit});
  kit.lints.push_back({"required", nullptr, lint_required});
  kit.lints.push_back({"objective", nullptr, nullptr, lint_objective});
}

}  // namespace gridwright
