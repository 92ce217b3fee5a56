#include "engine/pieces/guards/moving.hpp"

#include "engine/rules/bodies.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

constexpr int kFastest = 1000;

void patrol(Turn& turn) {
  World& world = turn.world();
  for (auto [mover, moving, position] : world.view<Moving, Position>()) {
    const bool needs_room = world.has<Blocking>(mover);
    Cell cell = position;
    for (int tries = 0; tries < moving.speed; ++tries) {
      const Cell next = cell + moving.heading();
      const bool failed = needs_room ? is_occupied(world, next, mover, moving.heading())
                                     : is_solid(world, next, mover, moving.heading());
      if (!failed) cell = next;
      turn.add_to_trail(mover, cell);
      if (!failed) continue;
      if (moving.bounce) moving.direction = -moving.direction;
      world.emplace_or_replace(mover, moving);
      break;
    }
    turn.move(mover, cell);
  }
}

void reorient(Word* row, Orientation orientation) {
  auto moving = from_row<Moving>(row);
  const Offset heading = orientation(moving.heading());
  moving.axis = heading.x != 0 ? Axis::horizontal : Axis::vertical;
  moving.direction = heading.x + heading.y;
  std::memcpy(row, &moving, sizeof moving);
}

}  // namespace

Schema Moving::declare() {
  Schema schema =
      describe<Moving>("moving", "Patrols along a row or a column before each action.", {},
                       {field("axis", &Moving::axis, "The line that it keeps to.").named({"horizontal", "vertical"}),
                        field("direction", &Moving::direction, "1 is right or down, -1 left or up.").one_of({1, -1}),
                        field("bounce", &Moving::bounce, "Whether it turns round when stopped."),
                        field("speed", &Moving::speed, "Cells a turn.").range(0, kFastest)});
  schema.reorient = reorient;
  return schema;
}

void add_moving(Ruleset& rules) {
  rules.add_components<Moving>();
  rules.add_system({.name = "moving",
                    .help = "Patrols advance, and turn round where they are stopped.",
                    .run = system_function<patrol>,
                    .needs = schemas_of<Moving>(),
                    .promises = {.contained = true, .forgetful = true},
                    .relax = relax_wanderers<Moving>});
}

}  // namespace gridwright
