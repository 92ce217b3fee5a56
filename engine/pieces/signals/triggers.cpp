#include "engine/pieces/signals/triggers.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "engine/base/hash_index.hpp"
#include "engine/mechanisms/latched_triggers.hpp"
#include "engine/pieces/guards/moving.hpp"
#include "engine/pieces/guards/pathfinding.hpp"
#include "engine/pieces/hazards/contact.hpp"
#include "engine/pieces/hazards/poison.hpp"
#include "engine/pieces/items/counters.hpp"
#include "engine/pieces/items/lifetime.hpp"
#include "engine/pieces/items/locks.hpp"
#include "engine/pieces/signals/gates.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/identity.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

constexpr double kFarthestSpawn = 2048;

std::optional<std::string> check_trigger(const Word* row) {
  const Vec2 offset = from_row<Trigger>(row).spawn_offset;
  if (offset.x != std::trunc(offset.x) || offset.y != std::trunc(offset.y)) return "spawn_offset must be whole cells";
  return std::nullopt;
}

bool condition_holds(const Turn& turn, Entity entity, Cell cell, const Trigger& trigger) {
  const World& world = turn.world();
  switch (trigger.when) {
    case When::agent:
      return turn.agent_position() != nullptr && footprint_of(world, turn.agent()).covers(*turn.agent_position(), cell);
    case When::body: return static_cast<bool>(upright_at(world, cell, entity));
    case When::powered: return world.has<Powered>(entity) && is_running(world, entity);
    case When::gone: return !world.has<Position>(trigger.watched) || world.has<Dead>(trigger.watched);
    case When::at_least:
    case When::at_most: break;
  }
  const auto* counter = world.try_get<Counter>(find_counter(world, trigger.counter));
  return counter != nullptr &&
         (trigger.when == When::at_least ? counter->amount >= trigger.amount : counter->amount <= trigger.amount);
}

Footprint footprint_in(const Blueprint& blueprint) {
  for (const auto& [schema, row] : blueprint.components) {
    if (schema->id == component_id<Footprint>) return from_row<Footprint>(row.data());
  }
  return {1, 1};
}

/// A body needs cells with no other body on them.
bool has_room(const World& world, const Blueprint& blueprint, Cell anchor) {
  const bool is_bodily = std::ranges::any_of(blueprint.components, [](const auto& component) {
    const ComponentId id = component.first->id;
    return id == component_id<Blocking> || id == component_id<Pushable> || id == component_id<Collidable>;
  });
  const Footprint footprint = footprint_in(blueprint);
  bool is_free = true;
  for (Cell cell = anchor; cell.y < anchor.y + footprint.height; ++cell.y) {
    for (cell.x = anchor.x; cell.x < anchor.x + footprint.width; ++cell.x) {
      is_free &= world.size().contains(cell);
      if (is_bodily) each_body_at(world, cell, [&](Entity /*body*/) { is_free = false; });
    }
  }
  return is_free;
}

const Blueprint* blueprint_of(const State& state, const Trigger& trigger) {
  const std::vector<Blueprint>& blueprints = state.setup().blueprints;
  const auto found = std::ranges::find(blueprints, trigger.spawn, &Blueprint::prefab);
  return found != blueprints.end() ? &*found : nullptr;
}

/// What the trigger spawns, if there is room for it now.
const Blueprint* spawnable(const State& state, Cell cell, const Trigger& trigger) {
  const Blueprint* blueprint = blueprint_of(state, trigger);
  return blueprint != nullptr && has_room(state.world(), *blueprint, trigger.spawn_cell(cell)) ? blueprint : nullptr;
}

enum class Effect { send, open, say, remove, spawn };

/// A trigger as it was when it was woken, since its own effects may remove it.
struct Woken {
  Entity id;
  Cell cell;
  Trigger settings;
  std::array<Effect, 5> effects{Effect::send, Effect::open, Effect::say, Effect::remove, Effect::spawn};
};

class Firing {
 public:
  explicit Firing(Turn& turn) : turn_(&turn), world_(&turn.world()) {}

  bool is_latched(Entity id) const { return world_->get<Trigger>(id).fired; }
  bool holds(const Woken& trigger) const { return condition_holds(*turn_, trigger.id, trigger.cell, trigger.settings); }
  void latch(Entity id) const {
    set(id, &Trigger::fired, true);
    turn_->tell(id, "fires", {}, world_->cell_of(id));
  }
  void apply(const Woken& trigger, Effect effect) const {
    switch (effect) {
      case Effect::send: set_source(*world_, trigger.id, true); break;
      case Effect::open: return open(trigger);
      case Effect::say: return set(trigger.id, &Trigger::showing, !trigger.settings.message.empty());
      case Effect::remove: return remove(trigger);
      case Effect::spawn: return spawn(trigger);
    }
  }

  void spawn(const Woken& trigger) const {
    if (trigger.settings.spawn.empty()) return;
    const Blueprint* blueprint = spawnable(turn_->state(), trigger.cell, trigger.settings);
    set(trigger.id, &Trigger::spawning, blueprint == nullptr);
    if (blueprint == nullptr) return;
    const Entity made = create_last(turn_->state());
    for (const auto& [schema, row] : blueprint->components) world_->write(made, *schema, row.data());
    world_->emplace(made, Position{trigger.settings.spawn_cell(trigger.cell)});
    turn_->tell(trigger.id, "spawns", made, world_->cell_of(made));
  }

 private:
  void set(Entity id, bool Trigger::*flag, bool value) const {
    if (world_->alive(id)) world_->update<Trigger>(id, [&](Trigger& trigger) { trigger.*flag = value; });
  }

  void tell(const Woken& trigger, const char* verb, Entity target) const {
    turn_->tell(trigger.id, verb, target, world_->has<Position>(target) ? world_->cell_of(target) : trigger.cell);
  }

  void open(const Woken& trigger) const {
    const Entity target = trigger.settings.open;
    if (!world_->alive(target)) return;
    tell(trigger, "opens", target);
    world_->remove<Blocking>(target);
    world_->remove<Locked>(target);
    if (world_->has<Gate>(target)) world_->emplace_or_replace(target, Gate{Closing::latch});
  }

  void remove(const Woken& trigger) const {
    const Entity target = trigger.settings.remove;
    if (!world_->alive(target)) return;
    tell(trigger, "removes", target);
    destroy_holder(*world_, target);
  }

  Turn* turn_;
  World* world_;
};

/// The slots of the triggers that wait for something away from their own cells.
struct Waiting {
  HashIndex for_entity;
  HashIndex for_counter;
  HashIndex for_room;

  static std::uint64_t key_of(Symbol counter) { return std::bit_cast<std::uintptr_t>(counter); }

  void add(const State& state, Entity entity, Cell cell) {
    const auto trigger = state.world().get<Trigger>(entity);
    if (!trigger.fired && trigger.when == When::gone) for_entity.add(trigger.watched.index, entity.index);
    if (!trigger.fired && (trigger.when == When::at_least || trigger.when == When::at_most))
      for_counter.add(key_of(trigger.counter), entity.index);
    const Blueprint* blueprint = trigger.fired && trigger.spawning ? blueprint_of(state, trigger) : nullptr;
    const Footprint size = blueprint != nullptr ? footprint_in(*blueprint) : Footprint{0, 0};
    for (int i = 0; i < size.width * size.height; ++i)
      for_room.add(HashIndex::key_of(trigger.spawn_cell(cell) + Offset{i % size.width, i / size.width}), entity.index);
  }
};

void watch_triggers(Turn& turn) {
  const World& world = turn.world();
  const auto check = [&](Entity entity, Cell cell) {
    const auto trigger = world.get<Trigger>(entity);
    if (trigger.fired ? trigger.spawning && spawnable(turn.state(), cell, trigger) != nullptr
                      : condition_holds(turn, entity, cell, trigger)) {
      turn.wake({entity, cell});
    }
  };
  const auto is_placed = [&](Entity entity) { return world.has<Trigger>(entity) && world.has<Position>(entity); };
  const auto check_slot = [&](std::uint32_t slot) {
    if (const Entity entity{slot, world.slot_version(slot)}; is_placed(entity)) check(entity, world.cell_of(entity));
  };
  auto& waiting = turn.cache<Waiting>();
  if (turn.is_first_watch()) {
    for (HashIndex* index : {&waiting.for_entity, &waiting.for_counter, &waiting.for_room}) index->clear();
    each_placed<Trigger>(world, [&](Entity entity, Cell cell) { waiting.add(turn.state(), entity, cell); });
  }
  each_disturbed<Trigger>(turn, check);
  for (const Cell cell : turn.changed_cells()) waiting.for_room.each(HashIndex::key_of(cell), check_slot);
  for (const Change& change : turn.changes()) {
    if (is_write_to<Trigger, Position>(change) && is_placed(change.entity))
      waiting.add(turn.state(), change.entity, world.cell_of(change.entity));
    if (is_write_to<Position, Dead>(change)) waiting.for_entity.each(change.entity.index, check_slot);
    if (!is_write_to<Counter>(change)) continue;
    for (const Word* row : {world.journal()->before(change), world.journal()->after(change)}) {
      if (row != nullptr) waiting.for_counter.each(Waiting::key_of(from_row<Counter>(row).name), check_slot);
    }
  }
}

void fire_trigger(Turn& turn) {
  const World& world = turn.world();
  const Entity entity = turn.consequence().subject;
  if (!world.has<Position>(entity)) return;
  const Woken trigger{entity, world.cell_of(entity), world.get<Trigger>(entity)};
  const Firing firing(turn);
  if (trigger.settings.fired && trigger.settings.spawning) return firing.spawn(trigger);
  fire_triggers(std::array{trigger}, firing, turn.scratch());
}

void take_down_messages(Turn& turn) {
  World& world = turn.world();
  world.each_live<Trigger>(
      [&](Entity entity) { world.update<Trigger>(entity, [](Trigger& trigger) { trigger.showing = false; }); });
}

/// Whether such a piece is at most in the way, or something more to do. A box must go only where it is pushed.
bool is_only_in_the_way(const Setup& setup, const Blueprint& blueprint) {
  static const auto harmless = schemas_of<Kind, Pushable, Blocking, Collidable, Damage, LethalDamage, PoisonCloud,
                                          Health, Key, Locked, Moving, Pathfinding>();
  const auto has = [&](const Schema& schema) {
    return std::ranges::any_of(blueprint.components, [&](const auto& component) { return component.first == &schema; });
  };
  if (has(schema_of<Pushable>()) &&
      (has(schema_of<Moving>()) || has(schema_of<Pathfinding>()) || has(schema_of<Lifetime>())))
    return false;
  return std::ranges::all_of(blueprint.components, [&](const auto& component) {
    return setup.promises.of(*component.first).unread || std::ranges::count(harmless, component.first) > 0;
  });
}

void relax_triggers(const State& start, Relaxation& relaxation) {
  const World& world = start.world();
  const auto is_unread = [&](const Schema* schema) { return is_never_read(start.setup(), *schema); };
  for (const auto [entity, trigger] : world.view<Trigger>()) {
    bool is_idle = !trigger.open && !trigger.remove;
    if (world.alive(trigger.remove)) relaxation.wanderers.push_back(trigger.remove);
    if (const Blueprint* blueprint = blueprint_of(start, trigger)) {
      for (const auto& [schema, row] : blueprint->components) is_idle = is_idle && is_unread(schema);
      relaxation.is_complete &= is_only_in_the_way(start.setup(), *blueprint);
      // There the agent keeps a spawn waiting.
      relaxation.fixtures.push_back(entity);
      if (world.has<Position>(entity)) relaxation.watched.push_back(trigger.spawn_cell(world.cell_of(entity)));
    }
    const auto is_own_or_unread = [&](const Schema* schema) {
      return schema->id == component_id<Trigger> || is_unread(schema);
    };
    if (is_idle && std::ranges::all_of(world.components_of(entity), is_own_or_unread))
      relaxation.idle.push_back(entity);
  }
}

}  // namespace

Schema Trigger::declare() {
  Schema schema = describe<Trigger>(
      "trigger", "Opens, removes, spawns or says something, the first time that its condition holds.", {},
      {field("when", &Trigger::when,
             "The agent or any body is on its cell; it is powered; `watched` is gone; `counter` is at least or at most "
             "`amount`.")
           .named({"agent", "body", "powered", "gone", "at_least", "at_most"}),
       field("watched", &Trigger::watched, "For `gone`: what must be taken, destroyed or dead."),
       field("counter", &Trigger::counter, "For `at_least` and `at_most`: the counter's name."),
       field("amount", &Trigger::amount, "For `at_least` and `at_most`: what the counter must reach."),
       field("open", &Trigger::open, "A gate, door or wall that stops blocking for good.").changing_target(),
       field("remove", &Trigger::remove, "What it destroys.").changing_target(),
       field("spawn", &Trigger::spawn, "The prefab that it puts on the board.").naming_prefab(),
       field("spawn_offset", &Trigger::spawn_offset, "Where that appears, in cells from the trigger.")
           .range(-kFarthestSpawn, kFarthestSpawn),
       field("message", &Trigger::message, "What it tells the player."),
       field("fired", &Trigger::fired, "Whether it has gone off."),
       field("spawning", &Trigger::spawning, "Whether its spawn is waiting for room. The game keeps it up."),
       field("showing", &Trigger::showing, "Whether its message is up. The game keeps it up.")});
  schema.defaults = to_row(Trigger{.counter = Symbol("energy")});
  schema.check = check_trigger;
  return schema;
}

void add_trigger_rules(Ruleset& rules) {
  rules.add_components<Trigger>();

  rules.add_system({.name = "trigger",
                    .help = "A trigger whose condition holds fires, once.",
                    .run = system_function<fire_trigger>,
                    .needs = schemas_of<Trigger>(),
                    .promises = {.contained = true, .local = true},
                    .watch = watch_triggers,
                    .relax = relax_triggers});
  rules.add_system({.name = "message",
                    .help = "The messages of the turn before are taken down.",
                    .run = system_function<take_down_messages>,
                    .needs = schemas_of<Trigger>(),
                    .promises = {.contained = true, .forgetful = true, .local = true},
                    .relax = relaxes_nothing});
}

}  // namespace gridwright
