#include "engine/pieces/items/effects.hpp"

#include "engine/base/text.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

constexpr int kLargestMultiplier = 1000;

bool is_held_effect(const World& world, Entity entity, const Held& held) {
  return held.pocket == Pocket::status && is_effect(world, entity);
}

void tick_effects(Turn& turn) {
  World& world = turn.world();
  for (const auto [effect, limit, held] : world.view<TimeLimit, Held>()) {
    if (is_held_effect(world, effect, held)) world.emplace_or_replace(effect, TimeLimit{limit.amount - 1});
  }
}

void drop_spent_effects(Turn& turn) {
  World& world = turn.world();
  for (const auto [effect, held] : world.view<Held>()) {
    if (is_held_effect(world, effect, held) && !is_active(world, effect)) world.remove<Held>(effect);
  }
}

int use_speed(Turn& turn) {
  World& world = turn.world();
  // The effect is used before any submove, so its write is put down to the system that it serves.
  static const Symbol movement("movement");
  if (Journal* journal = world.journal()) journal->set_system(movement);
  const Entity boots = use_effect<Speed>(world, turn.agent());
  return boots ? world.get<Speed>(boots).multiplier : 1;
}

std::string turns_caption(const Piece& piece) { return counted(piece.get<TimeLimit>()->amount, "turn"); }
std::string uses_caption(const Piece& piece) { return counted(piece.get<UsageLimit>()->amount, "use"); }

}  // namespace

Schema Speed::declare() {
  return describe<Speed>(
      "speed", "An effect: each move is made several times over.", {},
      {field("multiplier", &Speed::multiplier, "Moves for one action.").range(1, kLargestMultiplier)});
}

Schema Immunity::declare() {
  return describe<Immunity>("immunity", "An effect: it takes a hit in its holder's place.");
}

Schema Phasing::declare() {
  Schema schema = describe<Phasing>("phasing", "An effect: its holder passes walls, takes no hits and is not chased.");
  schema.ordered_with = "immunity";
  return schema;
}

Schema TimeLimit::declare() {
  return describe<TimeLimit>("time_limit", "Ends an effect after some turns in someone's status.", {.unordered = true},
                             {field("amount", &TimeLimit::amount, "Turns left. At 0 or less it is spent.")});
}

Schema UsageLimit::declare() {
  return describe<UsageLimit>("usage_limit", "Ends an effect after some uses.", {.unordered = true},
                              {field("amount", &UsageLimit::amount, "Uses left. At 0 or less it is spent.")});
}

bool is_effect(const World& world, Entity entity) {
  return world.has<Speed>(entity) || world.has<Immunity>(entity) || world.has<Phasing>(entity);
}

bool is_active(const World& world, Entity effect) {
  const auto* time = world.try_get<TimeLimit>(effect);
  const auto* uses = world.try_get<UsageLimit>(effect);
  return (time == nullptr || time->amount > 0) && (uses == nullptr || uses->amount > 0);
}

const Traits Speed::traits{.glyph = {'b', 230}};
const Traits Immunity::traits{.glyph = {'s', 240}};
const Traits Phasing::traits{.glyph = {'g', 250}};
const Traits TimeLimit::traits{.caption = turns_caption};
const Traits UsageLimit::traits{.caption = uses_caption};

void add_effects(Kit& kit) {
  constexpr SystemPromises kPromises{.contained = true, .forgetful = true, .local = true};
  kit.rules.add_components<Speed, Immunity, Phasing, TimeLimit, UsageLimit>();
  kit.rules.pace = {schema_of<Speed>().id, use_speed};
  kit.rules.add_system({.name = "status_tick",
                        .help = "Each held effect's time limit drops by 1.",
                        .run = system_function<tick_effects>,
                        .needs = schemas_of<TimeLimit>(),
                        .promises = kPromises,
                        .relax = relaxes_nothing});
  kit.rules.add_system({.name = "status_gc",
                        .help = "Drops held effects that are spent.",
                        .run = system_function<drop_spent_effects>,
                        .needs = schemas_of<TimeLimit, UsageLimit>(),
                        .promises = kPromises,
                        .relax = relaxes_nothing});
  kit.add_prefabs(R"({
    "boots": {"appearance": {"name": "boots", "priority": 4, "icon": true}, "collectible": {},
              "speed": {"multiplier": 2}, "time_limit": {"amount": 10}},
    "shield": {"appearance": {"name": "shield", "priority": 4, "icon": true}, "collectible": {}, "immunity": {},
               "usage_limit": {"amount": 5}},
    "ghost": {"appearance": {"name": "ghost", "priority": 4, "icon": true}, "collectible": {}, "phasing": {},
              "time_limit": {"amount": 10}}})");
}

}  // namespace gridwright
