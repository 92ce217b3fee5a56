#include "engine/rules/walking.hpp"

#include "engine/rules/bodies.hpp"
#include "engine/rules/effects.hpp"
#include "engine/rules/moves.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

[[gnu::cold, gnu::noinline]] void note_jammed(Turn& turn, Cell beyond) {
  turn.state().find_at<Pushable>(turn.submove().target, turn.scratch());
  note_blocked(turn, turn.scratch().front(), beyond);
}

[[gnu::cold, gnu::noinline]] void note_if_stuck(const Turn& turn) {
  const Submove& submove = turn.submove();
  if (turn.agent_position() == nullptr || Cell(*turn.agent_position()) != submove.from) return;
  // An empty path aims at the agent's own cell, so what cut it short is on the next one.
  const bool no_path = submove.target == submove.from;
  note_blocked(turn, turn.agent(),
               no_path ? submove.from + kDirections.at(static_cast<std::size_t>(turn.action())) : submove.target);
}

/// Out of line, so that the many submoves with nothing to push pay nothing for it.
[[gnu::noinline]] void push_ahead(Turn& turn) {
  const World& world = turn.world();
  const Submove& submove = turn.submove();
  Cell beyond = submove.target + submove.direction;
  if (turn.state().setup().move.wraps) beyond = wrapped(world.size(), beyond);
  if (is_plainly_occupied(world, beyond) || turn.agent_position() == nullptr) {
    if (turn.is_observed()) note_jammed(turn, beyond);
    return;
  }
  turn.state().find_at<Pushable>(submove.target, turn.scratch());
  for (const Entity pushed : turn.scratch()) turn.move(pushed, beyond);
  turn.move(turn.agent(), submove.target);
}

void push(Turn& turn) {
  if (turn.world().any_at<Pushable>(turn.submove().target)) push_ahead(turn);
}

[[gnu::noinline]] bool use_phasing(Turn& turn) {
  return static_cast<bool>(use_effect<Phasing>(turn.world(), turn.agent()));
}

void move_agent(Turn& turn) {
  World& world = turn.world();
  const Cell target = turn.submove().target;
  if (world.size().contains(target)) {
    const bool phasing = world.live_count(component_id<Phasing>) != 0 && use_phasing(turn);
    if ((phasing || !is_plainly_solid(world, target)) && turn.agent_position() != nullptr)
      turn.move(turn.agent(), target);
  }
  if (turn.is_observed()) note_if_stuck(turn);
}

bool is_walled_for_good(const World& world, Cell cell) {
  bool walled = !world.size().contains(cell);
  world.each_at(cell, [&](Entity entity) { walled = walled || (entity.is_scenery() && world.has<Blocking>(entity)); });
  return walled;
}

/// A box that starts in a wall can be pushed out of it, but none ever gets in.
bool never_pushes(const State& start, Cell target) {
  return is_walled_for_good(start.world(), target) && !start.world().any_at<Pushable>(target);
}

bool never_enters(const State& start, Cell target) {
  return is_walled_for_good(start.world(), target) && start.world().count<Phasing>() == 0;
}

}  // namespace

void add_walking(Ruleset& rules) {
  constexpr SystemPromises kPromises{.contained = true, .settled = true, .forgetful = true};
  rules.add_system({"push", "The agent pushes what is ahead, if the cell beyond is free.", system_function<push>,
                    schemas_of<Pushable>(), kPromises, false, never_pushes});
  rules.add_system({"movement",
                    "The agent enters the next cell, unless it is solid and the agent cannot phase.",
                    system_function<move_agent>,
                    {},
                    kPromises,
                    false,
                    never_enters});
}

}  // namespace gridwright
