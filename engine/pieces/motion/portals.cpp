#include "engine/pieces/motion/portals.hpp"

#include <algorithm>

#include "engine/rules/bodies.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

/// Only what has just moved can enter a portal, so only the portals under those are looked at.
void find_entrants(const Turn& turn, std::vector<Entity>& entrants, std::vector<Entity>& portals) {
  const World& world = turn.world();
  entrants.clear();
  portals.clear();
  for (const Entity entity : turn.moved()) {
    const auto* position = world.try_get<Position>(entity);
    if (position == nullptr || !world.any_at<Portal>(*position) || !world.has<Collidable>(entity)) continue;
    if (turn.previous(entity, *position) == *position) continue;
    entrants.push_back(entity);
    world.each_at(*position, [&](Entity portal) {
      if (world.has<Portal>(portal)) portals.push_back(portal);
    });
  }
  turn.state().sort_in_entity_order(entrants);
  turn.state().sort_in_entity_order(portals);
  portals.erase(std::unique(portals.begin(), portals.end()), portals.end());
}

void teleport(Turn& turn) {
  const World& world = turn.world();
  std::vector<Entity>& entrants = turn.scratch();
  std::vector<Entity>& portals = turn.more_scratch();
  find_entrants(turn, entrants, portals);
  if (portals.empty()) return;
  thread_local std::vector<bool> is_sent;  // By place among the entrants, as are those on one portal.
  thread_local std::vector<std::size_t> here;
  is_sent.assign(entrants.size(), false);
  const auto order_of = [&](Entity entity) { return turn.state().order(entity); };
  for (const Entity portal : portals) {
    const auto* pair = world.try_get<Position>(world.get<Portal>(portal).pair);
    if (pair == nullptr) continue;
    const Cell from = world.cell_of(portal);
    const Cell to = *pair;
    here.clear();
    world.each_at(from, [&](Entity entity) {
      const auto place = std::ranges::lower_bound(entrants, turn.state().order(entity), {}, order_of);
      if (place != entrants.end() && *place == entity && !is_sent[static_cast<std::size_t>(place - entrants.begin())])
        here.push_back(static_cast<std::size_t>(place - entrants.begin()));
    });
    std::ranges::sort(here);
    if (std::ranges::any_of(here, [&](std::size_t i) { return is_occupied(world, to, entrants[i]); })) continue;
    for (const std::size_t i : here) {
      turn.note({Note::Kind::teleported, entrants[i], portal, to});
      turn.move(entrants[i], to, turn.heading(entrants[i]));
      is_sent[i] = true;
    }
  }
}

void relax_portals(const State& start, Relaxation& relaxation) {
  const World& world = start.world();
  for (const auto [entrance, portal] : world.view<Portal>()) {
    if (!entrance.is_scenery() || (portal.pair && !portal.pair.is_scenery())) {
      relaxation.is_complete = false;
    } else if (portal.pair) {
      relaxation.jumps.push_back({world.cell_of(entrance), world.cell_of(portal.pair)});
    }
  }
}

}  // namespace

Schema Portal::declare() {
  return describe<Portal>(
      "portal", "Sends what steps onto it to its pair, if that cell is free.", {.still = true},
      {field("pair", &Portal::pair, "Where it leads. If unset, to the first portal that leads here.").both_ways()});
}

void add_portals(Ruleset& rules) {
  rules.add_components<Portal>();
  rules.add_system({.name = "portal",
                    .help = "Sends whatever has just entered a portal to its pair.",
                    .run = system_function<teleport>,
                    .needs = schemas_of<Portal>(),
                    .promises = {.contained = true, .settled = true, .local = true},
                    .relax = relax_portals});
}

}  // namespace gridwright
