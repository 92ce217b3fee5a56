#include "engine/pieces/guards/moving.hpp"

#include "engine/pieces/kit.hpp"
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

void draw_heading(const Piece& piece, DrawList& list) {
  constexpr int kMostTriangles = 24;  // More could not be told apart.
  const auto moving = piece.get<Moving>();
  const int count = std::min(moving->speed, kMostTriangles);
  const Vec2 ahead = as_vector(moving->heading());
  const Affine frame{kCellCentre, ahead, {-ahead.y, ahead.x}};
  const double length = std::min(0.15, 0.9 / std::max(count, 1));
  for (int i = 0; i < count; ++i) {
    const double tip = 0.46 - i * length;
    const std::vector<Vec2> triangle{frame({tip, 0}), frame({tip - length, 0.12}), frame({tip - length, -0.12})};
    list.push_back({.points = {triangle[0], triangle[1], triangle[2], triangle[0]},
                    .line_width = 0.05,
                    .colour = {20, 22, 30, 255}});
    list.push_back({.points = triangle});
  }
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

const Traits Moving::traits{.placing = Placing::actor, .glyph = {'M', 120}, .directed = true, .has_route = true};

void add_moving(Kit& kit) {
  kit.rules.add_components<Moving>();
  kit.rules.add_system({.name = "moving",
                        .help = "Patrols advance, and turn round where they are stopped.",
                        .run = system_function<patrol>,
                        .needs = schemas_of<Moving>(),
                        .promises = {.contained = true, .forgetful = true},
                        .relax = relax_wanderers<Moving>,
                        .makes_routes = true});
  kit.brushes.push_back({"patrol", EntitySpec::of("monster").add("moving")});
  kit.add_overlay<Moving, draw_heading>("heading");
}

}  // namespace gridwright
