#include "engine/pieces/guards/pathfinding.hpp"

#include <algorithm>

#include "engine/mechanisms/a_star.hpp"
#include "engine/pieces/guards/guards.hpp"
#include "engine/pieces/guards/shared_ways.hpp"
#include "engine/pieces/items/effects.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/damage.hpp"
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

Entity chased_by(const World& world, Entity entity) { return world.get<Pathfinding>(entity).target; }

bool is_idle_chaser(const Piece& piece) {
  return piece.has<Pathfinding>() && link_of<Pathfinding>(piece, "target").empty();
}

void lint_chaser(const Piece& piece, Linter& linter) {
  if (is_idle_chaser(piece)) linter.warn("this chaser has no target");
}

/// Any monster can be made to, but for one that has a mind of its own.
bool can_chase(const Piece& piece) {
  if (piece.has<Guard>()) return false;
  return piece.has<Pathfinding>() || (piece.has<Damage>() && !piece.has<Agent>() && layer_of(piece) == Layer::actors);
}

std::optional<LinkMade> set_chase(Linker& linker, Spot from, Spot to) {
  const Piece& chaser = linker.piece(from);
  const Piece& target = linker.piece(to);
  if (!can_chase(chaser) || !(linker.has_plain_link(chaser) ? target.has<Agent>() : layer_of(target) != Layer::terrain))
    return std::nullopt;
  linker.set(from, schema_of<Pathfinding>(), "target", linker.id_of(to));
  return LinkMade{"Set chase target"};
}

void chase_the_agent(Linker& linker, std::span<const Cell> cells) {
  const std::span<const PlacedPiece> pieces = linker.linkable();
  const auto agent = std::ranges::find_if(pieces, [](const PlacedPiece& each) { return each.piece->has<Agent>(); });
  if (agent == pieces.end()) return;
  for (const auto& [spot, piece] : pieces) {
    if (is_idle_chaser(*piece) && std::ranges::find(cells, spot.cell) != cells.end())
      linker.set(spot, schema_of<Pathfinding>(), "target", linker.id_of(agent->spot));
  }
}

}  // namespace

Schema Pathfinding::declare() {
  return describe<Pathfinding>(
      "pathfinding", "Takes one step toward its target before each action.", {},
      {field("target", &Pathfinding::target, "Whom it chases."),
       field("type", &Pathfinding::type, "Whether it finds its way round walls.").named({"path", "straight_line"})});
}

const Traits Pathfinding::traits{
    .placing = Placing::actor, .glyph = {'C', 110}, .linkable = true, .has_route = true, .chased = chased_by};

void add_pathfinding(Kit& kit) {
  kit.rules.add_components<Pathfinding>();
  kit.rules.add_system({.name = "pathfinding",
                        .help = "Chasers step toward their targets.",
                        .run = system_function<chase>,
                        .needs = schemas_of<Pathfinding>(),
                        .promises = {.contained = true, .forgetful = true},
                        .relax = relax_wanderers<Pathfinding>,
                        .makes_routes = true});
  kit.brushes.push_back({"chaser", EntitySpec::of("monster").add("pathfinding")});
  kit.lints.push_back({"chaser", &schema_of<Pathfinding>(), lint_chaser});
  kit.link_roles.push_back({.name = "chase",
                            .starts_at = can_chase,
                            .connect = set_chase,
                            .painted = chase_the_agent,
                            .owns = &schema_of<Pathfinding>()});
}

}  // namespace gridwright
