#include "engine/pieces/motion/ground.hpp"

#include <algorithm>
#include <array>

#include "engine/base/hash_index.hpp"
#include "engine/level/looks.hpp"
#include "engine/mechanisms/arrival_rules.hpp"
#include "engine/pieces/goals/exits.hpp"
#include "engine/pieces/items/collecting.hpp"
#include "engine/pieces/motion/portals.hpp"
#include "engine/pieces/motion/throwing.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/precedence.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

constexpr int kFarthestThrow = 100;

/// The first ground of a kind on a cell that acts on the piece.
template <class Kind>
Entity ground_at(Turn& turn, Entity piece, Cell cell) {
  turn.state().find_at<Kind>(cell, turn.scratch());
  const auto found = std::ranges::find_if(
      turn.scratch(), [&](Entity ground) { return ground != piece && masks_meet(turn.world(), piece, ground); });
  return found != turn.scratch().end() ? *found : Entity{};
}

/// A large piece bridges any ground that is not under all of it.
template <class Kind>
bool is_wholly_on(Turn& turn, const Consequence& arrival) {
  bool wholly = true;
  each_cell_under(turn.world(), arrival.subject, arrival.cell,
                  [&](Cell cell) { wholly = wholly && ground_at<Kind>(turn, arrival.subject, cell); });
  return wholly;
}

void change_looks(World& world, Entity entity, Symbol name) {
  if (world.has<Appearance>(entity)) world.update<Appearance>(entity, [&](Appearance& looks) { looks.name = name; });
}

void fall(Turn& turn, const Consequence& arrival) {
  static const Symbol filled_pit("filled_pit");
  World& world = turn.world();
  const Entity piece = arrival.subject;
  const bool fills = world.has<Pushable>(piece) && !is_player(world, piece);
  turn.tell(piece, fills ? "fills" : "falls into", ground_at<Pit>(turn, piece, arrival.cell), arrival.cell);
  if (is_player(world, piece)) {
    if (world.has<Health>(piece)) hurt(world, piece, kLargestAmount);
    world.emplace_or_replace<Dead>(piece);
    return;
  }
  each_cell_under(world, piece, arrival.cell, [&](Cell cell) {
    while (const Entity pit = fills ? ground_at<Pit>(turn, piece, cell) : Entity{}) {
      world.remove<Pit>(pit);
      change_looks(world, pit, filled_pit);
    }
  });
  destroy_holder(world, piece);
}

void launch(Turn& turn, const Consequence& arrival) {
  const Entity piece = arrival.subject;
  const Entity launcher = ground_at<Launcher>(turn, piece, arrival.cell);
  if (!is_running(turn.world(), launcher) || turn.marked(component_id<Launcher>, launcher, piece)) return;
  turn.mark(component_id<Launcher>, launcher, piece);
  const auto [facing, distance] = turn.world().get<Launcher>(launcher);
  const Cell landing = landing_cell(turn.world(), piece, arrival.cell, offset_of(facing), distance);
  if (landing == arrival.cell) {
    turn.note({Note::Kind::refused, launcher, piece, landing, "has nowhere to throw"});
    return;
  }
  turn.tell(launcher, "throws", piece, landing);
  turn.move(piece, landing, offset_of(facing));
}

void slide(Turn& turn, const Consequence& arrival) {
  const Entity piece = arrival.subject;
  const Cell next = arrival.cell + arrival.direction;
  if (next == arrival.cell) return;
  if (find_obstacle(turn.world(), {piece, next, arrival.direction, room_needed(turn.world(), piece)})) {
    if (turn.is_observed())
      turn.tell(piece, "comes to rest on", ground_at<Ice>(turn, piece, arrival.cell), arrival.cell);
    return;
  }
  if (turn.is_observed()) turn.tell(piece, "slides over", ground_at<Ice>(turn, piece, arrival.cell), next);
  turn.move(piece, next, arrival.direction);
}

struct GroundRule {
  std::string_view id;
  int priority;
  bool (*applies)(Turn&, const Consequence&);
  void (*apply)(Turn&, const Consequence&);
};

constexpr std::array kGroundRules{GroundRule{"pit", 0, is_wholly_on<Pit>, fall},
                                  GroundRule{"launcher", 1, is_wholly_on<Launcher>, launch},
                                  GroundRule{"ice", 2, is_wholly_on<Ice>, slide}};

bool is_still_there(const World& world, Entity piece, Cell cell) {
  const auto* position = world.try_get<Position>(piece);
  return position != nullptr && Cell(*position) == cell && !(world.has<Dead>(piece) && is_player(world, piece));
}

void act_on_arrival(Turn& turn) {
  thread_local ArrivalRules<std::string_view> rules;
  const Consequence arrival = turn.consequence();
  const auto applies = [&](const GroundRule& rule) {
    return is_still_there(turn.world(), arrival.subject, arrival.cell) && rule.applies(turn, arrival);
  };
  rules.run(kGroundRules, applies, [&](const GroundRule& rule) { rule.apply(turn, arrival); });
}

/// The numbers of a watch's shifts, by the cells that they lead to.
struct Landings : HashIndex {};

/// Of pieces that slide in a line the foremost goes first, whichever way they go, or it would stop the rest.
int rank_of(const Turn& turn, const Landings& landings, const Shift& shift) {
  constexpr int kPlacesInCell = 64;
  int place = 0;
  landings.each(HashIndex::key_of(shift.to), [&](std::uint32_t number) {
    const Entity other = turn.shifts()[number].entity;
    place += is_still_there(turn.world(), other, shift.to) && goes_before(turn.state(), other, shift.entity) ? 1 : 0;
  });
  const int progress = shift.to.x * shift.direction.x + shift.to.y * shift.direction.y;
  return -progress * kPlacesInCell + std::min(place, kPlacesInCell - 1);
}

void watch_arrivals(Turn& turn) {
  const World& world = turn.world();
  const std::span<const Shift> shifts = turn.shifts();
  const auto is_onto_ground = [&](const Shift& shift) { return world.any_at<Ice, Pit, Launcher>(shift.to); };
  if (std::ranges::none_of(shifts, is_onto_ground)) return;
  auto& landings = turn.cache<Landings>();
  landings.clear();
  for (std::uint32_t i = 0; i < shifts.size(); ++i) landings.add(HashIndex::key_of(shifts[i].to), i);
  for (const Shift& shift : shifts) {
    if (is_onto_ground(shift) && is_still_there(world, shift.entity, shift.to) && has_weight(world, shift.entity) &&
        turn.is_latest(shift)) {
      turn.wake({shift.entity, shift.to, shift.direction, rank_of(turn, landings, shift)});
    }
  }
}

bool bears_weight(const World& world, Entity tile) {
  bool bears = false;
  each_covering(world, world.cell_of(tile), [&](Entity piece) {
    bears = bears || (piece != tile && has_weight(world, piece) && masks_meet(world, piece, tile));
  });
  return bears;
}

void watch_departures(Turn& turn) {
  const World& world = turn.world();
  for (const Shift& shift : turn.shifts()) {
    if (!has_weight(world, shift.entity)) continue;
    each_cell_under(world, shift.entity, shift.from, [&](Cell cell) {
      world.each_at(cell, [&](Entity tile) {
        if (world.has<Crumbling>(tile) && masks_meet(world, shift.entity, tile) && !bears_weight(world, tile)) {
          turn.wake({tile, cell});
        }
      });
    });
  }
}

void crumble(Turn& turn) {
  static const Symbol pit("pit");
  World& world = turn.world();
  const Consequence wear = turn.consequence();
  const Entity tile = wear.subject;
  if (!world.has<Crumbling>(tile) || !is_still_there(world, tile, wear.cell) || bears_weight(world, tile)) return;
  const int steps = world.get<Crumbling>(tile).steps - 1;
  turn.tell(tile, steps > 0 ? "cracks" : "gives way", {}, wear.cell);
  if (steps > 0) return world.emplace_or_replace(tile, Crumbling{steps});
  world.remove<Crumbling>(tile);
  world.emplace_or_replace<Pit>(tile);
  change_looks(world, tile, pit);
}

int crossings_left(const World& world, Cell cell) {
  int left = -1;
  world.each_live_at(cell, [&](Entity tile) {
    if (const auto* crumbling = world.try_get<Crumbling>(tile)) left = std::max(left, crumbling->steps);
  });
  return left < 0 && world.any_at<Pit>(cell) ? 0 : left;
}

void relax_ground(const State& start, Relaxation& relaxation) {
  const World& world = start.world();
  if (world.count<Pit>() + world.count<Crumbling>() != 0) relaxation.wear = {&schema_of<Crumbling>(), crossings_left};
  for (const auto [entity, ice, cell] : world.view<Ice, Position>()) {
    if (!entity.is_scenery()) relaxation.fixtures.push_back(entity);
    for (const Offset way : kDirections) relaxation.add_throws(world.size(), cell, way, 1, way);
  }
  for (const auto [entity, launcher, cell] : world.view<Launcher, Position>()) {
    if (!entity.is_scenery()) relaxation.fixtures.push_back(entity);
    relaxation.add_throws(world.size(), cell, offset_of(launcher.facing), launcher.distance);
  }
  for (const auto [entity, pit, cell] : world.view<Pit, Position>()) {
    relaxation.fixtures.push_back(entity);
    // Portals and the judge come first, and a pit might be picked up.
    relaxation.sinks.push_back(
        {cell, world.count<Collision>() == 0 && !world.any_at<Portal, Exit, Pushable, Collectible>(cell)});
  }
  for (const auto [entity, crumbling, cell] : world.view<Crumbling, Position>()) {
    relaxation.fixtures.push_back(entity);
    relaxation.sinks.push_back({cell});
  }
}

}  // namespace

Schema Ice::declare() {
  return describe<Ice>("ice", "What comes onto it slides on.", {.still = true, .unordered = true});
}

Schema Pit::declare() {
  return describe<Pit>("pit", "A box fills it. Whatever else comes onto it dies.", {.unordered = true});
}

Schema Crumbling::declare() {
  return describe<Crumbling>(
      "crumbling", "Wears each time that it is left empty, and then becomes a pit.", {.unordered = true},
      {field("steps", &Crumbling::steps, "How many more times it can be crossed.").range(1, kLargestAmount)});
}

Schema Launcher::declare() {
  return with_facing<Launcher>(
      describe<Launcher>(
          "launcher", "Throws what comes onto it over whatever is in the way.", {.still = true},
          {field("distance", &Launcher::distance, "The most cells that a piece flies.").range(1, kFarthestThrow)}),
      "The way that it throws.");
}

std::optional<Cell> landing_of(const State& state, Entity launcher) {
  const auto [facing, distance] = state.world().get<Launcher>(launcher);
  const Cell from = state.world().cell_of(launcher);
  const Cell landing = landing_cell(state.world(), {}, from, offset_of(facing), distance);
  return landing != from ? std::optional(landing) : std::nullopt;
}

void add_ground_rules(Ruleset& rules) {
  rules.add_components<Ice, Pit, Crumbling, Launcher>();
  System ground{.name = "ground",
                .help = "A piece that has come onto a launcher is thrown, and one on ice slides on.",
                .run = system_function<act_on_arrival>,
                .needs = schemas_of<Ice, Launcher>(),
                .promises = {.contained = true, .settled = true, .local = true},
                .watch = watch_arrivals,
                .relax = relax_ground};
  rules.add_system(ground);
  // The same again with a weaker promise, so that boxes stay interchangeable where none can fall.
  ground.replaces = {ground.name};
  ground.name = "broken_ground";
  ground.help = "A piece that has come onto a pit falls. One on a launcher is thrown, and one on ice slides on.";
  ground.needs = schemas_of<Pit, Crumbling>();
  ground.promises.consumes = true;
  rules.add_system(std::move(ground));
  rules.add_system({.name = "crumbling",
                    .help = "Crumbling floor that has just been left wears, or becomes a pit.",
                    .run = system_function<crumble>,
                    .needs = schemas_of<Crumbling>(),
                    .promises = {.contained = true, .settled = true, .local = true},
                    .watch = watch_departures,
                    .relax = relaxes_nothing});
}

}  // namespace gridwright
