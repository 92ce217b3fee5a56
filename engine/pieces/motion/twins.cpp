
#include <algorithm>
#include <array>

#include "engine/mechanisms/claims.hpp"
#include "engine/pieces/items/collecting.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/pieces/motion/twin_steps.hpp"
#include "engine/pieces/motion/walking.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/precedence.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

/// The agent and the living twins on the board.
void find_walkers(const Turn& turn, std::vector<Entity>& walkers) {
  const World& world = turn.world();
  walkers.assign(1, turn.agent());
  world.each_live<Twin>([&](Entity twin) {
    if (twin != turn.agent() && world.has<Position>(twin) && !world.has<Dead>(twin)) walkers.push_back(twin);
  });
  std::ranges::sort(walkers, [&](Entity a, Entity b) { return goes_before(turn.state(), a, b); });
}

void move_twins(Turn& turn) {
  if (turn.submove().direction == Offset{} || turn.agent_position() == nullptr) return;
  find_walkers(turn, turn.more_scratch());
  step_together(turn, turn.more_scratch());
}

struct Reach {
  std::size_t id;
  std::array<std::uint32_t, 1> resources;
  Entity walker;
  Entity item;
};

void gather(Turn& turn) {
  if (turn.agent_position() == nullptr) return;
  std::vector<Entity>& walkers = turn.more_scratch();
  find_walkers(turn, walkers);
  thread_local std::vector<Reach> reaches;
  reaches.clear();
  for (const Entity walker : walkers) {
    turn.state().find_at<Collectible>(turn.world().cell_of(walker), turn.scratch());
    for (const Entity item : turn.scratch()) {
      if (std::ranges::count(walkers, item) == 0) reaches.push_back({reaches.size(), {item.index}, walker, item});
    }
  }
  thread_local ClaimArbiter<std::uint32_t> arbiter;
  arbiter.arbitrate(reaches);
  for (const std::size_t i : arbiter.contested()) {
    const Reach& reach = reaches[i];
    turn.note({Note::Kind::refused, reach.walker, reach.item, turn.world().cell_of(reach.item),
               "is not alone in reaching for"});
  }
  for (const std::size_t i : arbiter.accepted()) pick_up(turn, reaches[i].walker, reaches[i].item);
}

void relax_twins(const State& start, Relaxation& relaxation) {
  relax_shoves(start, relaxation);
  relaxation.is_stopping_waiting = false;
  relax_wanderers<Twin>(start, relaxation);
}

void turn_mirror(Word* row, Orientation orientation) {
  auto twin = from_row<Twin>(row);
  if (orientation.right.x != 0 || twin.mirror == Mirroring::none || twin.mirror == Mirroring::both) return;
  twin.mirror = twin.mirror == Mirroring::left_right ? Mirroring::up_down : Mirroring::left_right;
  std::memcpy(row, &twin, sizeof twin);
}

void draw_mirroring(const Piece& piece, DrawList& list) {
  const Mirroring mirror = piece.get<Twin>()->mirror;
  if (mirror == Mirroring::none) return;
  constexpr Vec2 kCentre{0.8, 0.2};
  list.push_back(disc(kCentre, 0.19, kMarkEdge));
  for (const Offset direction : kDirections) {
    if (mirror == (direction.x == 0 ? Mirroring::left_right : Mirroring::up_down)) continue;
    const Vec2 ahead = as_vector(direction);
    const Affine frame{kCentre, ahead, {-ahead.y, ahead.x}};
    const double base = mirror == Mirroring::both ? 0.07 : 0.03;
    list.push_back({.points = {frame({0.16, 0}), frame({base, 0.13 - base}), frame({base, base - 0.13})}});
  }
}

}  // namespace

Schema Twin::declare() {
  Schema schema = describe<Twin>(
      "twin", "Moves, pushes and picks up whenever the agent does.", {},
      {field("mirror", &Twin::mirror, "The directions that it swaps.").named({"none", "left_right", "up_down", "both"}),
       field("priority", &Twin::priority, "Of several after one cell, the lowest gets it. The agent has 0.")});
  schema.reorient = turn_mirror;
  return schema;
}

const Traits Twin::traits{.placing = Placing::actor, .shelf = kMoversShelf, .glyph = {'&', 20}};

void add_twins(Kit& kit) {
  kit.rules.add_components<Twin>();
  // Not `settled`: twins go on while the agent is stopped.
  kit.rules.add_system({.name = "twins",
                        .help = "The agent and its twins step and push, all at once.",
                        .run = system_function<move_twins>,
                        .needs = schemas_of<Twin>(),
                        .promises = {.contained = true, .forgetful = true},
                        .replaces = {"push", "shove"},
                        .relax = relax_twins});
  kit.rules.add_system({.name = "gather",
                        .help = "The agent and its twins pick up what nobody else reaches for.",
                        .run = system_function<gather>,
                        .needs = schemas_of<Twin>(),
                        .promises = {.contained = true, .settled = true, .forgetful = true},
                        .replaces = {"collectible"},
                        .relax = relax_wanderers<Collectible>});
  kit.add_prefabs(R"({
    "twin": {"appearance": {"name": "twin", "priority": 0}, "twin": {}, "collidable": {},
             "health": {"health": 5, "max_health": 5}}})");
  kit.add_overlay<Twin, draw_mirroring>("mirroring");
}

}  // namespace gridwright
