#include "engine/solver/search_space.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <map>
#include <set>

#include "engine/ecs/field_value.hpp"
#include "engine/language/program.hpp"
#include "engine/rules/relaxation.hpp"

namespace gridwright {
namespace {

/// What the outcome may depend on in one level.
class Relevance {
 public:
  explicit Relevance(const State& state) : setup_(&state.setup()) {
    const World& world = state.world();
    for (ComponentId id = 0; id < static_cast<ComponentId>(world.table_count()); ++id) {
      const Schema* schema = world.schema(id);
      if (schema == nullptr || !is_read(*schema)) continue;
      for (const Field& field : schema->fields) {
        if (field.type != FieldType::link) continue;
        for (const Entity entity : world.entities_with(id))
          linked_.insert(load_field<Entity>(field, world.row(entity, id)).index);
      }
    }
    for (const Blueprint& blueprint : setup_->blueprints) {
      for (const auto& [schema, row] : blueprint.components) {
        for (const Field& field : schema->fields) {
          if (field.type == FieldType::link) linked_.insert(load_field<Entity>(field, row.data()).index);
        }
      }
    }
  }

  Promises promises(const Schema& schema) const { return setup_->promises.of(schema); }
  bool is_read(const Schema& schema) const { return !is_never_read(*setup_, schema); }
  bool is_linked(Entity entity) const { return linked_.contains(entity.index); }
  /// Whether there will always be just the level's own of its sort, and no rule goes by which is which.
  bool is_of_fixed_set(Entity entity) const {
    const std::vector<Identity>& identities = setup_->identities;
    if (identities.empty()) return true;
    return entity.index < identities.size() &&
           identities[entity.index] == (setup_->program != nullptr ? Identity::alike : Identity::named);
  }

 private:
  const Setup* setup_;
  std::set<std::uint32_t> linked_;
};

void remove_loot(World& world, const Relevance& relevance) {
  for (const Entity entity : world.live_entities()) {
    const auto is_read = [&](const Schema* schema) { return relevance.is_read(*schema); };
    if (!relevance.is_linked(entity) && std::ranges::none_of(world.components_of(entity), is_read))
      world.destroy(entity);
  }
}

std::vector<std::vector<Entity>> find_interchangeable(const World& world, const Relevance& relevance) {
  std::map<std::string, std::vector<Entity>> by_description;
  for (const Entity entity : world.live_entities()) {
    bool eligible = world.has<Position>(entity) && !relevance.is_linked(entity) && relevance.is_of_fixed_set(entity);
    std::string description;
    for (const Schema* schema : world.components_of(entity)) {
      const Promises promises = relevance.promises(*schema);
      eligible = eligible && promises.unordered && (promises.still || promises.only_moved);
      if (schema->id == component_id<Position> || !relevance.is_read(*schema)) continue;
      description += schema->name + '\0';
      const auto* bytes = reinterpret_cast<const char*>(world.row(entity, schema->id));
      for (const Field& field : schema->fields) description.append(bytes + field.offset, field.size);
    }
    if (eligible) by_description[description].push_back(entity);
  }
  std::vector<std::vector<Entity>> sets;
  for (auto& [description, entities] : by_description) {
    std::ranges::sort(entities, reads_before, [&](Entity entity) { return world.cell_of(entity); });
    if (entities.size() > 1) sets.push_back(std::move(entities));
  }
  return sets;
}

bool consumes(const Lifecycle& lifecycle) {
  for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
    const auto& systems = lifecycle.systems(static_cast<Phase>(phase));
    if (std::ranges::any_of(systems, [](const System& system) { return system.promises.consumes; })) return true;
  }
  return false;
}

std::int64_t horizon_of(const Reads& reads, const State& state) {
  return reads.turn_horizon != nullptr ? reads.turn_horizon(state) : 0;
}

/// No promise speaks of a level's own actions, so they are always tried.
std::vector<Action> with_own_actions(std::vector<Action> actions, const State& state) {
  std::ranges::copy_if(state.actions().all(), std::back_inserter(actions), is_own_action);
  std::erase_if(actions, [&](Action action) { return !state.actions()[action].is_offered; });
  return actions;
}

std::vector<Action> distinct_actions(const State& state, bool with_wait) {
  const Lifecycle& lifecycle = state.lifecycle();
  std::vector<Action> actions{Action::up, Action::down, Action::left, Action::right};
  if (with_wait) actions.push_back(Action::wait);
  for (const Action action : {Action::pick_up, Action::use_key}) {
    if (!lifecycle.is_like_waiting(action)) actions.push_back(action);
  }
  return with_own_actions(std::move(actions), state);
}

}  // namespace

void restore_turn(State& state, int turn) {
  Game game = state.game();
  game.turn = turn;
  const auto row = std::bit_cast<std::array<Word, kRowWords<Game>>>(game);
  state.world().restore_row(State::kGameEntity.index, schema_of<Game>(), row.data());
}

SearchSpace narrow(const State& state, Scoring scoring) {
  const Setup& setup = state.setup();
  SearchSpace space{state};
  space.start.past = nullptr;
  space.has_slow_rules = setup.program != nullptr && setup.program->may_be_slow;
  if (!state.lifecycle().all_promise(&SystemPromises::contained) || !setup.move.reads.declared ||
      !setup.objective.reads.declared) {
    space.actions = with_own_actions(
        {Action::up, Action::down, Action::left, Action::right, Action::wait, Action::pick_up, Action::use_key}, state);
    space.first_actions = space.actions;
    space.turn_horizon = std::numeric_limits<int>::max();
    space.reads_score = true;
    space.counts_turns = true;
    return space;
  }

  World& world = space.start.world();
  const Relevance relevance(state);
  const bool keeps_score = scoring == Scoring::kept;
  // What is spawned may be loot that needs its systems, and a restart brings the level's back.
  const bool spawns = !setup.blueprints.empty();
  if (!keeps_score && setup.checkpoints == nullptr) remove_loot(world, relevance);
  if (!keeps_score && !consumes(state.lifecycle())) space.interchangeable = find_interchangeable(world, relevance);
  space.turn_horizon = std::max(horizon_of(setup.move.reads, state), horizon_of(setup.objective.reads, state));
  space.counts_turns = space.turn_horizon > 0 || setup.turn_limit;
  // Only what the level had and has lost with its loot is gone for good: other components may yet be added.
  const auto has = [&](const Schema& schema) {
    return spawns || setup.checkpoints != nullptr || world.count(schema.id) > 0 || !relevance.promises(schema).unread;
  };
  space.start.set_lifecycle(state.lifecycle().narrowed(has, [&](const System& system) {
    return (keeps_score || !system.promises.score_only) && (space.counts_turns || system.name != kTurnSystem);
  }));

  const Lifecycle& lifecycle = space.start.lifecycle();
  space.actions =
      distinct_actions(space.start, space.turn_horizon > 0 || !lifecycle.all_promise(&SystemPromises::settled));
  space.first_actions = distinct_actions(space.start, true);
  return space;
}

std::vector<std::vector<Entity>> alike_pieces(const State& state) {
  return find_interchangeable(state.world(), Relevance(state));
}

void drop_unlinked(State& state, std::span<const Entity> entities) {
  const Relevance relevance(state);
  for (const Entity entity : entities) {
    if (!relevance.is_linked(entity)) state.world().destroy(entity);
  }
}

}  // namespace gridwright
