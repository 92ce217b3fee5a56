#include "engine/level/catalog.hpp"

#include <stdexcept>

#include "engine/base/json.hpp"
#include "engine/level/own_components.hpp"

namespace gridwright {
namespace {

// Level files rely on these, so they never change.
constexpr std::string_view kBuiltIns = R"({
  "floor": {"appearance": {"name": "floor", "priority": 10, "background": true}, "cost": {"amount": 1}},
  "wall": {"appearance": {"name": "wall", "priority": 9, "background": true}, "blocking": {}},
  "agent": {"appearance": {"name": "human", "priority": 0}, "agent": {}, "collidable": {},
            "health": {"health": 5, "max_health": 5}, "inventory": {}, "status": {}},
  "exit": {"appearance": {"name": "exit", "priority": 9}, "exit": {}},
  "box": {"appearance": {"name": "box", "priority": 2}, "blocking": {}, "collidable": {}, "pushable": {}},
  "key": {"appearance": {"name": "key", "priority": 4, "icon": true}, "collectible": {}, "key": {"key_id": "a"}},
  "door": {"appearance": {"name": "door", "priority": 6}, "blocking": {}, "locked": {"key_id": "a"}},
  "portal": {"appearance": {"name": "portal", "priority": 7}, "portal": {}},
  "monster": {"appearance": {"name": "monster", "priority": 1}, "collidable": {}, "damage": {"amount": 3}},
  "guard": {"appearance": {"name": "guard", "priority": 1}, "collidable": {}, "damage": {"amount": 5},
            "lethal_damage": {}, "guard": {}},
  "coin": {"appearance": {"name": "coin", "priority": 4, "icon": true}, "collectible": {},
           "rewardable": {"amount": 10}},
  "core": {"appearance": {"name": "core", "priority": 4, "icon": true}, "collectible": {}, "required": {}},
  "boots": {"appearance": {"name": "boots", "priority": 4, "icon": true}, "collectible": {},
            "speed": {"multiplier": 2}, "time_limit": {"amount": 10}},
  "shield": {"appearance": {"name": "shield", "priority": 4, "icon": true}, "collectible": {}, "immunity": {},
             "usage_limit": {"amount": 5}},
  "ghost": {"appearance": {"name": "ghost", "priority": 4, "icon": true}, "collectible": {}, "phasing": {},
            "time_limit": {"amount": 10}},
  "spike": {"appearance": {"name": "spike", "priority": 7}, "collidable": {}, "damage": {"amount": 3}},
  "lava": {"appearance": {"name": "lava", "priority": 7}, "collidable": {}, "damage": {"amount": 5},
           "lethal_damage": {}},
    "wire": {"appearance": {"name": "wire", "priority": 8}, "wire": {}},
  "plate": {"appearance": {"name": "plate", "priority": 7}, "plate": {}, "source": {"channel": "a"}},
  "switch": {"appearance": {"name": "switch", "priority": 7}, "switch": {}, "source": {"channel": "a"}},
  "gate": {"appearance": {"name": "gate", "priority": 6}, "blocking": {}, "gate": {}, "powered": {"channel": "a"}},
  "latching_gate": {"appearance": {"name": "gate", "priority": 6}, "blocking": {}, "gate": {"mode": "latch"},
                    "powered": {"channel": "a"}},
  "laser": {"appearance": {"name": "laser", "priority": 3}, "blocking": {}, "laser": {}},
  "mirror": {"appearance": {"name": "mirror", "priority": 3}, "blocking": {}, "mirror": {}},
  "mirror_box": {"appearance": {"name": "mirror_box", "priority": 2}, "blocking": {}, "collidable": {}, "mirror": {},
                 "pushable": {}},
  "receiver": {"appearance": {"name": "receiver", "priority": 3}, "blocking": {}, "receiver": {},
               "source": {"channel": "a"}},
  "turret": {"appearance": {"name": "turret", "priority": 3}, "blocking": {}, "turret": {}},
  "bomb": {"appearance": {"name": "bomb", "priority": 2}, "blocking": {}, "bomb": {}, "collidable": {}, "pushable": {}},
  "cracked_wall": {"appearance": {"name": "cracked_wall", "priority": 6}, "blocking": {}, "breakable": {}},
  "trigger": {"appearance": {"name": "trigger", "priority": 8}, "trigger": {}},
  "energy": {"appearance": {"name": "energy", "priority": 5}, "counter": {"move_cost": 1}},
  "toll": {"appearance": {"name": "toll", "priority": 7}, "toll": {}},
  "refill": {"appearance": {"name": "refill", "priority": 4, "icon": true}, "refill": {}},
  "bounce_pad": {"appearance": {"name": "bounce_pad", "priority": 6}, "bounce_pad": {"strength": 1}},
  "poison_cloud": {"appearance": {"name": "poison_cloud", "priority": 6}, "poison_cloud": {"amount": 1}},
  "vary": {"appearance": {"name": "vary", "priority": 8}, "vary": {}},
  "strong_agent": {"appearance": {"name": "strong_agent", "priority": 0}, "agent": {}, "collidable": {},
                   "health": {"health": 5, "max_health": 5}, "inventory": {}, "status": {}, "strength": {"boxes": 2}},
  "wraith": {"appearance": {"name": "wraith", "priority": 0}, "agent": {}, "collidable": {},
             "health": {"health": 5, "max_health": 5}, "inventory": {}, "status": {}, "collision": {"from": 65534}},
  "grate": {"appearance": {"name": "grate", "priority": 6}, "blocking": {}, "collision": {"into": 1}},
  "crate": {"appearance": {"name": "crate", "priority": 2}, "blocking": {}, "collidable": {}, "pushable": {},
            "footprint": {"width": 2, "height": 2}},
  "twin": {"appearance": {"name": "twin", "priority": 0}, "twin": {}, "collidable": {},
           "health": {"health": 5, "max_health": 5}},
  "conveyor": {"appearance": {"name": "conveyor", "priority": 8}, "conveyor": {}},
    "powered_conveyor": {"appearance": {"name": "conveyor", "priority": 8}, "conveyor": {}, "powered": {"channel": "a"}},
  "ice": {"appearance": {"name": "ice", "priority": 9, "background": true}, "ice": {}},
  "one_way": {"appearance": {"name": "one_way", "priority": 8}, "one_way": {}},
  "crumbling_floor": {"appearance": {"name": "crumbling_floor", "priority": 9, "background": true},
                      "crumbling": {"steps": 1}},
  "pit": {"appearance": {"name": "pit", "priority": 9, "background": true}, "pit": {}},
  "launcher": {"appearance": {"name": "launcher", "priority": 7}, "launcher": {"distance": 3}}
})";

}  // namespace

std::shared_ptr<const Ruleset> rules_for(const Level& level, const Catalog& catalog) {
  if (catalog.level_rules.empty()) return {std::shared_ptr<void>(), &catalog.rules};
  auto rules = std::make_shared<Ruleset>(catalog.rules);
  Problems reported_elsewhere;
  for (auto& schema : declare_own_components(level.components, reported_elsewhere))
    rules->add_own_component(std::move(schema));
  for (const auto& add : catalog.level_rules) add(level, *rules);
  return rules;
}

const Catalog& standard_catalog() {
  static const Catalog catalog = [] {
    Catalog made{standard_rules(), {}};
    const Value built_ins = *parse_json(kBuiltIns);
    for (const auto& [name, components] : built_ins.members())
      made.prefabs.push_back({name, {.components = components}});
    return made;
  }();
  return catalog;
}

}  // namespace gridwright
