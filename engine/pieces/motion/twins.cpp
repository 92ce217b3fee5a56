#include "engine/pieces/motion/twins.hpp"

#include <algorithm>
#include <array>

#include "engine/mechanisms/claims.hpp"
#include "engine/pieces/items/collecting.hpp"
#include "engine/pieces/motion/precedence.hpp"
#include "engine/pieces/motion/twin_steps.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/damage.hpp"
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

void turn_mirror(Word* row, Orientation orientation) {
  auto twin = from_row<Twin>(row);
  if (orientation.right.x != 0 || twin.mirror == Mirroring::none || twin.mirror == Mirroring::both) return;
  twin.mirror = twin.mirror == Mirroring::left_right ? Mirroring::up_down : Mirroring::left_right;
  std::memcpy(row, &twin, sizeof twin);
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

void add_twins(Ruleset& rules) {
  rules.add_components<Twin>();
  // Not `settled`: twins go on while the agent is stopped.
  rules.add_system({.name = "twins",
                    .help = "The agent and its twins step and push, all at once.",
                    .run = system_function<move_twins>,
                    .needs = schemas_of<Twin>(),
                    .promises = {.contained = true, .forgetful = true},
                    .replaces = {"push", "shove"}});
  rules.add_system({.name = "gather",
                    .help = "The agent and its twins pick up what nobody else reaches for.",
                    .run = system_function<gather>,
                    .needs = schemas_of<Twin>(),
                    .promises = {.contained = true, .settled = true, .forgetful = true},
                    .replaces = {"collectible"}});
}

}  // namespace gridwright
