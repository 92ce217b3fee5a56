#include "engine/pieces/motion/portals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/level/from_state.hpp"
#include "engine/pieces/kit.hpp"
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

std::string pair_of(const Piece& piece) { return link_of<Portal>(piece, "pair"); }

std::optional<std::string> by_portal_pair(const Piece& piece) {
  if (!piece.has<Portal>()) return std::nullopt;
  const std::string pair = pair_of(piece);
  if (piece.id.empty() && pair.empty()) return std::nullopt;
  return "portal " + (piece.id.empty() || pair.empty() ? piece.id + pair : std::min(piece.id, pair));
}

void lint_portal(const Piece& piece, Linter& linter) {
  each_within(piece, [&](const Piece& each) {
    if (each.has<Portal>() && !pair_of(each).empty()) linter.supply("portal " + pair_of(each));
  });
  if (piece.has<Portal>() && pair_of(piece).empty()) linter.warn("this portal has no pair", "portal " + piece.id);
}

std::optional<LinkMade> pair_portals(Linker& linker, Spot from, Spot to) {
  if (!linker.piece(from).has<Portal>() || !linker.piece(to).has<Portal>()) return std::nullopt;
  linker.unlink_partners(from);
  linker.unlink_partners(to);
  const std::string from_id = linker.id_of(from);
  linker.set(from, schema_of<Portal>(), "pair", linker.id_of(to));
  linker.set(to, schema_of<Portal>(), "pair", from_id);
  return LinkMade{"Pair portals"};
}

/// A new portal pairs with the one other that has no pair.
void pair_new_portal(Linker& linker, std::span<const Cell> cells) {
  std::set<std::string> named;
  std::vector<Spot> lone;
  for (const auto& [spot, piece] : linker.linkable()) {
    if (!piece->has<Portal>()) continue;
    if (pair_of(*piece).empty()) {
      lone.push_back(spot);
    } else {
      named.insert(pair_of(*piece));
    }
  }
  std::erase_if(lone, [&](Spot spot) { return named.contains(linker.piece(spot).id); });
  const auto is_new = [&](Spot spot) { return std::ranges::find(cells, spot.cell) != cells.end(); };
  if (lone.size() == 2 && std::ranges::any_of(lone, is_new)) pair_portals(linker, lone[0], lone[1]);
}

void why_portal_is_shut(const State& state, Entity portal, std::vector<Lack>& lacks) {
  const World& world = state.world();
  const Entity pair = world.get<Portal>(portal).pair;
  if (!world.has<Position>(pair))
    return lacks.push_back(
        {portal, pair ? "leads nowhere: its pair has left the board" : "leads nowhere: it has no pair"});
  const Cell to = world.cell_of(pair);
  if (const std::optional<Entity> obstacle = find_obstacle(world, {{}, to, {}, Room::own}); obstacle && *obstacle) {
    lacks.push_back({portal, fmt::format("is blocked: {} is on its pair, at ({}, {})", entity_label(state, *obstacle),
                                         to.x, to.y)});
  }
}

}  // namespace

Schema Portal::declare() {
  return describe<Portal>(
      "portal", "Sends what steps onto it to its pair, if that cell is free.", {.still = true},
      {field("pair", &Portal::pair, "Where it leads. If unset, to the first portal that leads here.").both_ways()});
}

const Traits Portal::traits{.glyph = {'O', 280}, .linkable = true, .why_not = why_portal_is_shut};

void add_portals(Kit& kit) {
  kit.rules.add_components<Portal>();
  kit.rules.add_system({.name = "portal",
                        .help = "Sends whatever has just entered a portal to its pair.",
                        .run = system_function<teleport>,
                        .needs = schemas_of<Portal>(),
                        .promises = {.contained = true, .settled = true, .local = true},
                        .relax = relax_portals});
  kit.add_prefabs(R"({
    "portal": {"appearance": {"name": "portal", "priority": 7}, "portal": {}}})");
  kit.group_rules.push_back({"portals", "Portals, by pair.", by_portal_pair});
  kit.lints.push_back({"portal", nullptr, lint_portal});
  kit.link_roles.push_back({.name = "portal",
                            .starts_at = has_any<Portal>,
                            .connect = pair_portals,
                            .painted = pair_new_portal,
                            .owns = &schema_of<Portal>()});
}

}  // namespace gridwright
