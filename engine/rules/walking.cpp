#include "engine/rules/walking.hpp"

#include "engine/rules/effects.hpp"
#include "engine/rules/moves.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

void push(Turn& turn) {
  const World& world = turn.world();
  const Submove& submove = turn.submove();
  if (!world.any_at<Pushable>(submove.target)) return;
  Cell beyond = submove.target + submove.direction;
  if (turn.state().setup().move.wraps) beyond = wrapped(world.size(), beyond);
  if (is_occupied(world, beyond) || turn.agent_position() == nullptr) return;
  turn.state().find_at<Pushable>(submove.target, turn.scratch());
  for (const Entity pushed : turn.scratch()) turn.move(pushed, beyond);
  turn.move(turn.agent(), submove.target);
}

void move_agent(Turn& turn) {
  World& world = turn.world();
  const Cell target = turn.submove().target;
  if (!world.size().contains(target)) return;
  const bool phasing = world.count<Phasing>() != 0 && use_effect<Phasing>(world, turn.agent());
  if ((phasing || !is_solid(world, target)) && turn.agent_position() != nullptr) turn.move(turn.agent(), target);
}

}  // namespace

void add_walking(Ruleset& rules) {
  constexpr SystemPromises kPromises{.contained = true, .settled = true, .forgetful = true};
  rules.add_system({"push", "The agent pushes what is ahead, if the cell beyond is free.", system_function<push>,
                    schemas_of<Pushable>(), kPromises});
  rules.add_system({"movement",
                    "The agent enters the next cell, unless it is solid and the agent cannot phase.",
                    system_function<move_agent>,
                    {},
                    kPromises});
}

}  // namespace gridwright
