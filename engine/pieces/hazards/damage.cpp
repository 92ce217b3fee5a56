#include "engine/rules/damage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/hash_index.hpp"
#include "engine/pieces/items/effects.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/pieces/motion/portals.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

bool in_trail(const std::vector<Cell>& trail, Cell cell) { return std::ranges::find(trail, cell) != trail.end(); }

bool touch(const Turn& turn, Entity target, Cell target_cell, Entity source, Cell source_cell) {
  if (target_cell == source_cell) return true;
  const std::vector<Cell>& target_trail = turn.trail(target);
  const std::vector<Cell>& source_trail = turn.trail(source);
  if (std::ranges::any_of(source_trail, [&](Cell cell) { return in_trail(target_trail, cell); })) return true;
  const Cell source_before = turn.previous(source, source_cell);
  if (target_cell != source_before) return false;
  const Cell target_before = turn.previous(target, target_cell);
  return source_cell == target_before || in_trail(source_trail, target_before) ||
         (in_trail(target_trail, source_cell) && in_trail(target_trail, source_before));
}

bool is_hazard(const World& world, Entity entity) {
  return world.has<Damage>(entity) || world.has<LethalDamage>(entity);
}

/// The slots of the hazards that have moved or have trails, by the cells that they have been on.
struct Tracks : HashIndex {
  void survey(const Turn& turn) {
    const World& world = turn.world();
    clear();
    for (const Entity source : turn.moved()) {
      if (is_hazard(world, source)) add(key_of(turn.previous(source, {})), source.index);
    }
    for (const Entity source : turn.with_trails()) {
      if (!is_hazard(world, source)) continue;
      for (const Cell cell : turn.trail(source)) add(key_of(cell), source.index);
    }
  }
};

/// A source that has not moved and has no trail touches only its own cell, so the rest of the board is never read.
void find_touching(const Turn& turn, Entity target, Cell cell, const Tracks* tracks, std::vector<Entity>& sources) {
  const World& world = turn.world();
  const auto consider = [&](Entity source) {
    if (source == target || !is_hazard(world, source)) return;
    const auto* position = world.try_get<Position>(source);
    if (position != nullptr && touch(turn, target, cell, source, *position)) sources.push_back(source);
  };
  sources.clear();
  if (world.any_at<Damage, LethalDamage>(cell)) world.each_at(cell, consider);
  if (tracks != nullptr) {
    const auto consider_slot = [&](std::uint32_t slot) { consider({slot, world.slot_version(slot)}); };
    tracks->each(HashIndex::key_of(cell), consider_slot);
    for (const Cell passed : turn.trail(target)) tracks->each(HashIndex::key_of(passed), consider_slot);
  } else {
    for (const Entity source : turn.moved()) consider(source);
    for (const Entity source : turn.with_trails()) consider(source);
  }
  turn.state().sort_in_entity_order(sources);
  sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
}

/// When Arrival runs again for something else that has moved, a touch that goes on is not a further one.
bool is_bystander(const Turn& turn, Entity target, Entity source) {
  return turn.submove().others_only && !turn.has_moved(target) && !turn.has_moved(source);
}

void deal_damage_to(Turn& turn, Entity target, const Tracks* tracks) {
  World& world = turn.world();
  const Cell cell = world.cell_of(target);
  const int health = world.get<Health>(target).health;
  find_touching(turn, target, cell, tracks, turn.scratch());
  for (const Entity source : turn.scratch()) {
    if (world.has<Dead>(target)) break;
    if (turn.marked(component_id<Damage>, target, source) || is_bystander(turn, target, source)) continue;
    const bool shielded = static_cast<bool>(use_effect<Immunity, Phasing>(world, target));
    turn.note({shielded ? Note::Kind::shielded : Note::Kind::hurt, target, source, cell});
    if (shielded) continue;
    turn.mark(component_id<Damage>, target, source);
    hurt(world, target, world.has<LethalDamage>(source) ? health : world.get<Damage>(source).amount);
  }
}

/// The targets that have moved, or that a hazard which has may touch, in entity order.
void find_concerned(const Turn& turn, std::vector<Entity>& targets) {
  const World& world = turn.world();
  const auto consider = [&](Entity entity) {
    if (world.has<Health>(entity) && world.has<Position>(entity)) targets.push_back(entity);
  };
  bool may_cross_trails = false;
  for (const Entity moved : turn.moved()) {
    consider(moved);
    if (!is_hazard(world, moved) || !world.has<Position>(moved)) continue;
    for (const Cell cell : {world.cell_of(moved), turn.previous(moved, {})}) world.each_at(cell, consider);
    may_cross_trails = may_cross_trails || !turn.trail(moved).empty();
  }
  if (may_cross_trails) std::ranges::for_each(turn.with_trails(), consider);
  std::ranges::sort(targets, {}, &Entity::index);
  targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
}

void deal_damage(Turn& turn) {
  // For a few targets it is quicker to try them all, each against every source.
  constexpr std::size_t kFewTargets = 4;
  const World& world = turn.world();
  std::vector<Entity>& targets = turn.more_scratch();
  targets.clear();
  if (turn.submove().others_only && world.count<Health>() > kFewTargets) {
    find_concerned(turn, targets);
  } else {
    for (const auto [target, health, position] : world.view<Health, Position>()) targets.push_back(target);
  }
  Tracks* tracks = targets.size() > kFewTargets ? &turn.cache<Tracks>() : nullptr;
  if (tracks != nullptr) tracks->survey(turn);
  for (const Entity target : targets) deal_damage_to(turn, target, tracks);
}

/// Nothing heals but a designer's rules, so what kills now always will. A portal acts before the hazard under it.
void relax_hazards(const State& start, Relaxation& relaxation) {
  const World& world = start.world();
  const auto* health = world.try_get<Health>(start.agent());
  if (health == nullptr || start.setup().program != nullptr || world.count<Immunity>() + world.count<Phasing>() != 0)
    return;
  const auto bar = [&](Entity hazard, Cell cell) {
    if (hazard.is_scenery() && !world.any_at<Portal>(cell))
      relaxation.barriers.push_back({.cell = cell, .bars_pushed = false});
  };
  for (const auto [hazard, lethal, cell] : world.view<LethalDamage, Position>()) bar(hazard, cell);
  for (const auto [hazard, damage, cell] : world.view<Damage, Position>()) {
    if (damage.amount >= health->health) bar(hazard, cell);
  }
}

void add_hit(const Piece& piece, Penalties& penalties) { penalties.health += piece.get<Damage>()->amount; }
void add_death(const Piece& /*piece*/, Penalties& penalties) { penalties.lethal = true; }

void lint_health(const Piece& piece, Linter& linter) {
  if (const Health health = *piece.get<Health>(); health.health > health.max_health)
    linter.warn(fmt::format("health {} is more than max_health {}", health.health, health.max_health));
}

}  // namespace

Schema Health::declare() {
  return describe<Health>(
      "health", "Can be hurt, and dies at 0.", {.unordered = true},
      {field("health", &Health::health, "Points left.").range(0, kLargestAmount),
       field("max_health", &Health::max_health, "Points when unhurt. Shown, but no built-in rule reads it.")
           .range(0, kLargestAmount)});
}

Schema Dead::declare() {
  return describe<Dead>("dead", "Its health has run out. A dead agent loses.", {.still = true, .unordered = true});
}

Schema Damage::declare() {
  Schema schema =
      describe<Damage>("damage", "Hurts what it touches, once a turn.", {.still = true},
                       {field("amount", &Damage::amount, "Health taken by a hit.").range(0, kLargestAmount)});
  // Hits add up the same in any order, unless an effect takes the first.
  schema.ordered_for = {"immunity", "phasing"};
  return schema;
}

Schema LethalDamage::declare() {
  Schema schema = describe<LethalDamage>("lethal_damage", "Kills what it touches.", {.still = true});
  schema.ordered_with = "damage";
  schema.ordered_for = {"immunity", "phasing"};
  return schema;
}

void hurt(World& world, Entity target, std::int64_t amount) {
  auto health = world.get<Health>(target);
  health.health = static_cast<int>(std::max<std::int64_t>(0, health.health - amount));
  world.emplace_or_replace(target, health);
  if (health.health == 0) world.emplace_or_replace<Dead>(target);
}

const Traits Damage::traits{.glyph = {'^', 200}, .add_penalties = add_hit, .wounds = true};
const Traits LethalDamage::traits{.glyph = {'!', 190}, .add_penalties = add_death};

void add_damage(Kit& kit) {
  kit.rules.add_components<Health, Dead, Damage, LethalDamage>();
  kit.rules.add_system({.name = "damage",
                        .help = "Hazards hurt what they touch, unless an effect takes the hit.",
                        .run = system_function<deal_damage>,
                        .needs = schemas_of<Damage, LethalDamage>(),
                        .promises = {.contained = true, .local = true},
                        .relax = relax_hazards});
  kit.add_prefabs(R"({
    "monster": {"appearance": {"name": "monster", "priority": 1}, "collidable": {}, "damage": {"amount": 3}},
    "spike": {"appearance": {"name": "spike", "priority": 7}, "collidable": {}, "damage": {"amount": 3}},
    "lava": {"appearance": {"name": "lava", "priority": 7}, "collidable": {}, "damage": {"amount": 5},
             "lethal_damage": {}}})");
  kit.fixtures.insert("spike");
  kit.fixtures.insert("lava");
  kit.map_characters.insert({{"spike", "^"}, {"lava", "~"}});
  kit.lints.push_back({"health", &schema_of<Health>(), lint_health});
}

}  // namespace gridwright
