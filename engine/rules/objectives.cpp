#include "engine/rules/objectives.hpp"

#include "engine/base/text.hpp"
#include "engine/rules/collecting.hpp"
#include "engine/rules/locks.hpp"
#include "engine/rules/outline.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {
namespace {

bool is_on_exit(const World& world, Entity entity) {
  const auto* position = world.try_get<Position>(entity);
  return position != nullptr && world.any_at<Exit>(*position);
}

bool agent_on_exit(const State& state) { return is_on_exit(state.world(), state.agent()); }

bool all_collected(const State& state) {
  const auto wanted = state.world().view<Required, Collectible>();
  return wanted.begin() == wanted.end();
}

bool collected_and_on_exit(const State& state) { return agent_on_exit(state) && all_collected(state); }

bool all_unlocked(const State& state) { return state.world().count<Locked>() == 0; }

[[gnu::flatten]] bool all_pushed_home(const State& state) {
  for (const auto [box, pushable] : state.world().view<Pushable>()) {  // NOLINT(readability-use-anyofallof): no range
    if (!is_on_exit(state.world(), box)) return false;
  }
  return true;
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
  for (const auto [item, required, collectible] : state.world().view<Required, Collectible>()) {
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
}

void lacks_turns_or_exit(const State& state, std::vector<Lack>& lacks) {
  const std::int64_t left = turns_to_survive(state) - state.turn();
  if (left > 0) lacks.push_back({{}, counted(left, "more turn") + " must pass before the exit counts"});
  lacks_exit(state, lacks);
}

void outline_goals(const State& start, Outline& outline) {
  const World& world = start.world();
  if (world.live_count(component_id<Exit>) != 0) outline.is_complete = false;
  for (const auto [entity, exit, position] : world.view<Exit, Position>()) outline.goals.push_back(position);
}

void outline_exit(const State& start, Outline& outline) {
  outline_goals(start, outline);
  outline.ends_on_goal = true;
}

void outline_items(const State& start, Outline& outline) {
  for (const auto [item, required, collectible] : start.world().view<Required, Collectible>())
    outline.to_pick_up.push_back(item);
}

void outline_items_and_exit(const State& start, Outline& outline) {
  outline_items(start, outline);
  outline_exit(start, outline);
}

void outline_deliveries(const State& start, Outline& outline) {
  outline_goals(start, outline);
  outline.to_deliver = start.world().entities_with(component_id<Pushable>);
}

}  // namespace

Schema SurviveExit::declare() {
  return describe<SurviveExit>(
      "survive_exit", "", {},
      {field("turns", &SurviveExit::turns, "Turns that must have passed before the exit counts.")
           .range(0, kLargestAmount)});
}

void add_objectives(Ruleset& rules) {
  const Reads board{.declared = true};
  const Reads required{.declared = true, .components = schemas_of<Required>()};
  rules.add_objective({"default", "Pick up everything required, then reach an exit.", collected_and_on_exit, required,
                       nullptr, lacks_items_or_exit, outline_items_and_exit});
  rules.add_objective({"exit", "Reach an exit.", agent_on_exit, board, nullptr, lacks_exit, outline_exit});
  rules.add_objective(
      {"collect", "Pick up everything required.", all_collected, required, nullptr, lacks_items, outline_items});
  rules.add_objective({"unlock", "Open every lock.", all_unlocked, board, nullptr, lacks_unlocking, outlines_nothing});
  rules.add_objective(
      {"push", "Push every box onto an exit.", all_pushed_home, board, nullptr, lacks_pushes, outline_deliveries});
  rules.add_objective({"survive_exit",
                       "Stay alive for some turns, then reach an exit.",
                       survived_and_on_exit,
                       {.declared = true, .turn_horizon = turns_to_survive},
                       &schema_of<SurviveExit>(),
                       lacks_turns_or_exit,
                       outline_exit});
}

}  // namespace gridwright
