#include "engine/pieces/items/locks.hpp"

#include "engine/rules/holding.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

Entity carried_key(const World& world, Entity agent, Symbol key_id) {
  for (const auto [entity, key] : world.view<Key>()) {
    if (key.key_id == key_id && is_held_by(world, entity, agent, Pocket::inventory)) return entity;
  }
  return {};
}

void unlock(Turn& turn) {
  World& world = turn.world();
  if (turn.agent_position() == nullptr) return;
  const Cell cell = *turn.agent_position();
  for (const Offset side : {kLeft, kRight, kUp, kDown}) {
    turn.state().find_at<Locked>(cell + side, turn.scratch());
    for (const Entity door : turn.scratch()) {
      const Entity key = carried_key(world, turn.agent(), world.get<Locked>(door).key_id);
      if (!key) {
        turn.note({Note::Kind::lacks_key, turn.agent(), door, cell + side});
        continue;
      }
      destroy_holder(world, key);
      world.remove<Locked>(door);
      world.remove<Blocking>(door);
    }
  }
}

}  // namespace

Schema Key::declare() {
  return describe<Key>("key", "Opens one lock, and is used up.", {.still = true},
                       {field("key_id", &Key::key_id, "It fits locks with the same key_id.")});
}

Schema Locked::declare() {
  return describe<Locked>("locked", "Stops blocking when a key is used beside it.", {},
                          {field("key_id", &Locked::key_id, "Keys with the same key_id open it.")});
}

void add_locks(Ruleset& rules) {
  rules.add_components<Key, Locked>();
  rules.add_system({.name = "unlock",
                    .help = "Carried keys open the locks beside the agent.",
                    .run = system_function<unlock>,
                    .needs = schemas_of<Locked>(),
                    .promises = {.contained = true, .settled = true, .forgetful = true, .local = true},
                    .relax = relaxes_nothing});
}

}  // namespace gridwright
