#include "engine/pieces/items/locks.hpp"

#include <fmt/core.h>

#include "engine/pieces/kit.hpp"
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

template <class T>
std::optional<std::string> key_id_of(const Piece& piece) {
  const auto component = piece.get<T>();
  return component ? std::optional(component->key_id.text()) : std::nullopt;
}

std::optional<std::string> by_key_id(const Piece& piece) {
  if (const auto key = piece.get<Key>()) return "key " + key->key_id.text();
  if (const auto lock = piece.get<Locked>()) return "key " + lock->key_id.text();
  return std::nullopt;
}

void lint_lock(const Piece& piece, Linter& linter) {
  each_within(piece, [&](const Piece& each) {
    if (const auto key_id = key_id_of<Key>(each)) linter.supply("key " + *key_id);
  });
  if (const auto key_id = key_id_of<Locked>(piece))
    linter.warn(fmt::format("no key has the key_id \"{}\" of this lock", *key_id), "key " + *key_id);
}

void lint_twins_and_locks(const Piece& piece, Linter& linter) {
  const bool is_twin = piece.has<Twin>() && !piece.has<Agent>();
  if (linter.is_spawned() || !(is_twin || piece.has<Locked>())) return;
  if (is_twin) linter.supply("twin");
  if (linter.is_supplied("twin") && linter.count<Locked>() > 0 && linter.supply("twin and lock"))
    linter.warn("twins cannot use keys: a lock opens only when the agent itself is beside it");
}

/// The door takes the key's key_id. If they have the same one already and share it with others, as all freshly painted
/// keys and doors do, the drag can only mean that these two belong together, so they get a new one.
std::optional<LinkMade> fit_key(Linker& linker, Spot key, Spot door) {
  const auto fits = [&] { return linker.piece(key).has<Key>() && linker.piece(door).has<Locked>(); };
  if (!fits()) std::swap(key, door);
  if (!fits()) return std::nullopt;
  std::set<std::optional<std::string>> others;
  for (const auto& [spot, piece] : linker.linkable()) {
    if (spot != key && spot != door) others.insert({key_id_of<Key>(*piece), key_id_of<Locked>(*piece)});
  }
  std::string key_id = *key_id_of<Key>(linker.piece(key));
  if (key_id == key_id_of<Locked>(linker.piece(door)) && others.contains(key_id))
    key_id = linker.fresh_name(key, door, [&](const std::string& name) { return others.contains(name); });
  linker.set(key, schema_of<Key>(), "key_id", key_id);
  linker.set(door, schema_of<Locked>(), "key_id", key_id);
  return LinkMade{"Fit key to door"};
}

void why_locked(const State& state, Entity door, std::vector<Lack>& lacks) {
  const World& world = state.world();
  const Symbol key_id = world.get<Locked>(door).key_id;
  if (state.agent() && carried_key(world, state.agent(), key_id))
    return lacks.push_back({door, "is locked: the agent has its key, and must use_key beside it"});
  lacks.push_back({door, fmt::format("is locked: it needs a key with the key_id \"{}\"", key_id.text())});
  const std::size_t before = lacks.size();
  for (const auto [entity, key] : world.view<Key>()) {
    if (key.key_id != key_id) continue;
    const auto* at = world.try_get<Position>(entity);
    lacks.push_back({entity, at != nullptr ? fmt::format("at ({}, {}) fits it", at->x, at->y)
                                           : "fits it, but is not in the agent's inventory"});
  }
  if (lacks.size() == before) lacks.push_back({{}, "there is no such key"});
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

const Traits Key::traits{.glyph = {'k', 210}, .linkable = true};
const Traits Locked::traits{.glyph = {'D', 130}, .linkable = true, .why_not = why_locked};

void add_locks(Kit& kit) {
  kit.rules.add_components<Key, Locked>();
  kit.rules.add_system({.name = "unlock",
                        .help = "Carried keys open the locks beside the agent.",
                        .run = system_function<unlock>,
                        .needs = schemas_of<Locked>(),
                        .promises = {.contained = true, .settled = true, .forgetful = true, .local = true},
                        .relax = relaxes_nothing});
  kit.add_prefabs(R"({
    "key": {"appearance": {"name": "key", "priority": 4, "icon": true}, "collectible": {}, "key": {"key_id": "a"}},
    "door": {"appearance": {"name": "door", "priority": 6}, "blocking": {}, "locked": {"key_id": "a"}}})");
  kit.group_rules.push_back({"keys", "Keys and doors, by key_id.", by_key_id});
  kit.lints.push_back({"lock", nullptr, lint_lock});
  kit.lints.push_back({"twins_and_locks", nullptr, lint_twins_and_locks});
  kit.link_roles.push_back({.name = "key",
                            .starts_at = has_any<Key, Locked>,
                            .connect = fit_key,
                            .sends = key_id_of<Key>,
                            .receives = key_id_of<Locked>});
}

}  // namespace gridwright
