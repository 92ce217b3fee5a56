#include "engine/render/settled.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>
#include <unordered_set>

#include "engine/level/from_state.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/resolver.hpp"
#include "engine/level/to_state.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

bool any_piece(const Level& level, const Resolver& resolver, const std::function<bool(const Piece&)>& test) {
  bool found = false;
  std::unordered_set<const void*> seen;
  level.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
    if (!found && seen.insert(stack.identity()).second) found = std::ranges::any_of(resolver.resolve(stack), test);
  });
  return found;
}

bool can_settle(const Piece& piece, const Ruleset& rules) {
  return std::ranges::any_of(rules.placements(Phase::settle), [&](const Placement& placement) {
    const std::vector<const Schema*>& needs = rules.find_system(placement.system)->needs;
    return needs.empty() ||
           std::ranges::any_of(needs, [&](const Schema* need) { return piece.find(*need) != nullptr; });
  });
}

/// Returns the entities that it has changed.
std::vector<Entity> settle_machines(State& state) {
  if (state.turn() != state.setup().first_turn || !state.lifecycle().settles()) return {};
  State settled = state;
  settled.set_lifecycle(state.lifecycle().narrowed(
      [](const Schema& /*schema*/) { return true; },
      [](const System& system) { return system.watches() || system.name == kSettleSystem; }));
  Journal journal;
  settled.world().attach(&journal);
  Turn().step(settled, Action::wait);

  World& world = state.world();
  std::vector<Entity> changed;
  std::set<std::uint32_t> listed;
  for (const Change& change : journal.changes()) {
    const Entity entity = change.entity;
    if (change.schema == nullptr || change.schema->id == component_id<Position> || !world.has<Position>(entity) ||
        !settled.world().has<Position>(entity) || world.has<Agent>(entity) ||
        change.schema->id == component_id<Health> || change.schema->id == component_id<Dead>) {
      continue;
    }
    if (change.has_after()) {
      world.write(entity, *change.schema, journal.after(change));
    } else {
      world.remove(entity, change.schema->id);
    }
    if (listed.insert(entity.index).second) changed.push_back(entity);
  }
  return changed;
}

/// An entity's place in the stack that it started in, which `order` may have shuffled.
std::size_t place_in(const std::vector<Piece>& pieces, const State& start, Entity entity) {
  std::vector<std::size_t> places(pieces.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, {}, [&](std::size_t i) { return pieces[i].get<Order>().value_or(Order{}).rank; });
  const std::vector<Entity> entities = start.entities_at(start.world().cell_of(entity));
  return places.at(static_cast<std::size_t>(std::ranges::find(entities, entity) - entities.begin()));
}

}  // namespace

State as_drawn(State state) {
  settle_machines(state);
  return state;
}

Level as_drawn(Level level, const Catalog& catalog) {
  const Level source = level;
  const Resolver resolver(source, catalog);
  const auto rules = rules_for(source, resolver);
  if (!any_piece(source, resolver, [&](const Piece& piece) { return can_settle(piece, *rules); })) return level;
  Level playable = with_some_agent(source, catalog);
  // The pieces must be where they were drawn.
  if (const auto program = program_of(source, resolver)) playable.rules = without_opening(*program);
  Result<State> start = to_state(playable, catalog);
  if (!start) return level;
  for (const Entity entity : settle_machines(*start)) {
    const Cell cell = start->world().cell_of(entity);
    std::vector<EntitySpec> specs = level.board.at(cell).specs();
    specs.at(place_in(resolver.resolve(playable.board.at(cell)), *start, entity)) =
        resolver.shorten(piece_of(*start, entity));
    level.board.set(cell, Stack(std::move(specs)));
  }
  return level;
}

Level with_some_agent(Level level, const Catalog& catalog) {
  const Resolver resolver(level, catalog);
  if (level.size().area() == 0 || names_its_player(level, resolver) || any_piece(level, resolver, &Piece::has<Agent>))
    return level;
  level.board.add({}, EntitySpec{}.add("agent"));
  return level;
}

}  // namespace gridwright
