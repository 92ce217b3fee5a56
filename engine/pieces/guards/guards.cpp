#include "engine/pieces/guards/guards.hpp"

#include "engine/mechanisms/simultaneous_moves.hpp"
#include "engine/pieces/guards/guard_planning.hpp"
#include "engine/pieces/guards/shared_ways.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

/// A mover's id is its guard's place in entity order, so the earlier wins a cell.
struct Round {
  std::vector<Entity> guards;
  std::vector<GuardPlan> plans;
  std::vector<std::size_t> ids;
  std::vector<Mover<std::size_t>> movers;
  SimultaneousMoves<std::size_t> moves;
  SharedWays ways;
};

void run_guards(Turn& turn) {
  thread_local Round round;
  World& world = turn.world();
  round.guards.clear();
  round.plans.clear();
  round.ids.clear();
  round.movers.clear();
  round.ways.clear();
  SharedWays* ways = world.count<Guard>() > SharedWays::kAskersAlone ? &round.ways : nullptr;

  // 1. All decide on the same state.
  world.each_live<Guard>([&](Entity guard) {
    if (!is_on_duty(world, guard)) return;
    round.ids.push_back(round.guards.size());
    round.guards.push_back(guard);
    round.plans.push_back(plan_guard(turn.state(), guard, turn.previous(guard, world.cell_of(guard)), nullptr, ways));
  });

  // 2. All step at once. They may pass each other, or two patrols would block a corridor for good.
  for (const std::size_t id : round.ids) {
    const Cell cell = world.cell_of(round.guards[id]);
    const Footprint footprint = footprint_of(world, round.guards[id]);
    round.movers.push_back({id, cell, cell + round.plans[id].step, 0, {footprint.width, footprint.height}, round.ids});
  }
  const auto is_barred = [&](Cell cell, std::size_t id) {
    return cell == round.movers[id].to && bars_guard(world, round.guards[id], cell, round.plans[id].step);
  };
  for (const auto& outcome : round.moves.resolve(round.movers, is_barred)) {
    const Entity guard = round.guards[outcome.id];
    const GuardPlan& plan = round.plans[outcome.id];
    if (plan.spotted) turn.tell(guard, "spots", plan.spotted, outcome.at);
    if (plan.gives_up) turn.tell(guard, "gives up the search", {}, outcome.at);
    if (outcome.verdict == MoveVerdict::held_up || outcome.verdict == MoveVerdict::outranked)
      turn.tell(guard, "waits for another guard", {}, outcome.at);
    world.update<Guard>(guard, [&](Guard& turned) { turned.facing = plan.facing; });
    world.emplace_or_replace(guard, plan.memory);
    turn.move(guard, outcome.at);
  }
}

int shifted(int offset, int by) {
  return static_cast<int>(std::clamp<std::int64_t>(offset + by, -kLargestAmount, kLargestAmount));
}

/// Runs just before previous cells are forgotten, and so sees each move once, be it by a step, a belt or a portal.
void keep_bearings(Turn& turn) {
  World& world = turn.world();
  for (const Entity moved : turn.moved()) {
    if (!world.has<Guard>(moved) || !world.has<Position>(moved)) continue;
    const Cell cell = world.cell_of(moved);
    const Offset back = turn.previous(moved, cell) - cell;
    GuardMemory memory = world.has<GuardMemory>(moved) ? world.get<GuardMemory>(moved) : GuardMemory{};
    memory.post_x = shifted(memory.post_x, back.x);
    memory.post_y = shifted(memory.post_y, back.y);
    if (memory.alert > 0) {
      memory.seen_x = shifted(memory.seen_x, back.x);
      memory.seen_y = shifted(memory.seen_y, back.y);
    }
    world.emplace_or_replace(moved, memory);
  }
}

}  // namespace

void add_guard_rules(Ruleset& rules) {
  rules.add_components<Guard, GuardMemory>();
  rules.add_system({.name = std::string(kGuardSystem),
                    .help = "Guards look, choose by their behaviour trees, and all step at once.",
                    .run = system_function<run_guards>,
                    .needs = schemas_of<Guard>(),
                    .promises = {.contained = true},
                    .relax = relax_wanderers<Guard>,
                    .makes_routes = true});
  rules.add_system({.name = "bearings",
                    .help = "Guards that have moved work out where their posts now lie.",
                    .run = system_function<keep_bearings>,
                    .needs = schemas_of<Guard>(),
                    .promises = {.contained = true, .settled = true},
                    .relax = relaxes_nothing,
                    .makes_routes = true});
}

}  // namespace gridwright
