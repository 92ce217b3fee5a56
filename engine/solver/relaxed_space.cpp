#include "engine/solver/relaxed_space.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "engine/ecs/field_value.hpp"
#include "engine/solver/floor_plan.hpp"

namespace gridwright {
namespace {

/// Whether any piece has a field with the name of one of these.
bool names_a_prefab(const World& world, const std::vector<Blueprint>& blueprints) {
  for (const Entity entity : world.live_entities()) {
    for (const Schema* schema : world.components_of(entity)) {
      const auto names_one = [&](const Field& field) {
        return field.names_prefab &&
               std::ranges::count(blueprints, load_field<Symbol>(field, world.row(entity, schema->id)),
                                  &Blueprint::prefab) > 0;
      };
      if (std::ranges::any_of(schema->fields, names_one)) return true;
    }
  }
  return false;
}

SearchSpace without_idle(State state, std::span<const Entity> idle) {
  const World& world = state.world();
  std::set<const Schema*> removed;
  for (const Entity entity : idle)
    std::ranges::copy(world.components_of(entity), std::inserter(removed, removed.end()));
  drop_unlinked(state, idle);
  const auto setup = std::make_shared<Setup>(state.setup());
  if (!names_a_prefab(world, setup->blueprints)) {
    setup->blueprints.clear();
    setup->identities.clear();
  }
  const auto has = [&](const Schema& schema) {
    return !setup->blueprints.empty() || !removed.contains(&schema) || world.count(schema.id) > 0;
  };
  return narrow(State(world, setup, state.lifecycle().narrowed(has, [](const System& /*system*/) { return true; })));
}

void merge_alike(SearchSpace& space, const Relaxation& relaxation) {
  std::vector<std::vector<Entity>> sets = alike_pieces(space.start);
  if (relaxation.needs_every_delivery) {
    std::erase_if(sets, [&](const std::vector<Entity>& set) {
      return space.start.world().row(set.front(), relaxation.delivered->id) == nullptr;
    });
    space.interchangeable = std::move(sets);
    space.needs_interchangeable = true;
    return;
  }
  if (sets.empty()) return;
  const auto setup = std::make_shared<Setup>(space.start.setup());
  setup->identities.resize(setup->live_origins.size(), Identity::named);
  for (const std::vector<Entity>& set : sets) {
    for (const Entity entity : set) {
      if (entity.index < setup->identities.size()) setup->identities[entity.index] = Identity::alike;
    }
  }
  space.start = State(space.start.world(), setup, space.start.lifecycle());
}

}  // namespace

SearchSpace narrow_by_relaxation(SearchSpace space) {
  const Lifecycle& lifecycle = space.start.lifecycle();
  // Most levels have neither machines nor pits, and should pay nothing.
  const bool is_still = lifecycle.all_promise(&SystemPromises::settled) && !lifecycle.settles();
  if (is_still || space.start.setup().program != nullptr) return space;
  Relaxation relaxation = relaxation_of(space.start);
  const bool has_sinks = !relaxation.sinks.empty() && relaxation.is_complete;
  if (!relaxation.idle.empty()) {
    space = without_idle(space.start, relaxation.idle);
    if (has_sinks) relaxation = relaxation_of(space.start);
  }
  if (has_sinks) merge_alike(space, relaxation);
  return space;
}

}  // namespace gridwright
