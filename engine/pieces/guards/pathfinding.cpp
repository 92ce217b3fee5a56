#include "engine/pieces/guards/pathfinding.hpp"

#include <algorithm>

#include "engine/mechanisms/a_star.hpp"
#include "engine/pieces/guards/shared_ways.hpp"
#include "engine/pieces/items/effects.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

constexpr std::array<Offset, 4> kPreference{kDown, kUp, kRight, kLeft};

Cell straight_step(Cell from, Cell goal) {
  const Offset wanted = goal - from;
  const auto along = [&](Offset step) { return step.x * wanted.x + step.y * wanted.y; };
  return from + *std::ranges::max_element(kPreference, {}, along);
}

Cell path_step(const World& world, Entity chaser, Cell from, Cell goal, SharedWays* ways) {
  thread_local AStar search;
  const bool refined = has_refined_blocking(world);
  const auto solid = [&](Cell cell, Offset step) {
    return refined ? is_solid(world, cell, chaser, step) : is_plainly_solid(world, cell);
  };
  if (SharedWays::Field* field = ways != nullptr ? ways->field(world, chaser, goal, 0) : nullptr) {
    if (field->distance(from, solid).value_or(0) == 0) return from;
    return from + field->a_star.first_step(*field, world.size(), from, kPreference, solid);
  }
  return search.first_step(world.size(), from, goal, kPreference, solid).value_or(from);
}

void chase(Turn& turn) {
  const World& world = turn.world();
  thread_local SharedWays shared;
  SharedWays* ways = world.count<Pathfinding>() > SharedWays::kAskersAlone ? &shared : nullptr;
  if (ways != nullptr) ways->clear();
  for (const auto [chaser, pathfinding, position] : world.view<Pathfinding, Position>()) {
    const auto* goal = world.try_get<Position>(pathfinding.target);
    if (goal == nullptr || choose_effect<Phasing>(world, pathfinding.target)) continue;
    const Cell next = pathfinding.type == Chase::path ? path_step(world, chaser, position, *goal, ways)
                                                      : straight_step(position, *goal);
    if (is_solid(world, next, chaser, next - position)) continue;
    turn.move(chaser, next);
    if (ways != nullptr && (room_needed(world, chaser) == Room::own || world.has<OneWay>(chaser))) ways->clear();
  }
}

}  // namespace

Schema Pathfinding::declare() {
  return describe<Pathfinding>(
      "pathfinding", "Takes one step toward its target before each action.", {},
      {field("target", &Pathfinding::target, "Whom it chases."),
       field("type", &Pathfinding::type, "Whether it finds its way round walls.").named({"path", "straight_line"})});
}

void add_pathfinding(Ruleset& rules) {
  rules.add_components<Pathfinding>();
  rules.add_system({.name = "pathfinding",
                    .help = "Chasers step toward their targets.",
                    .run = system_function<chase>,
                    .needs = schemas_of<Pathfinding>(),
                    .promises = {.contained = true, .forgetful = true},
                    .relax = relax_wanderers<Pathfinding>});
}

}  // namespace gridwright
