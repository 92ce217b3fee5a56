#include <algorithm>
#include <array>

#include "engine/ecs/field_value.hpp"
#include "engine/level/catalog.hpp"
#include "engine/level/pieces.hpp"

namespace gridwright::pieces {
namespace {

/// One component's fields, as a file writes them.
struct Settings {
  const char* component;
  Value::Members fields;
};

EntitySpec piece(const char* prefab, std::initializer_list<Settings> settings = {}) {
  const Catalog& catalog = standard_catalog();
  const Value& built_in = std::ranges::find(catalog.prefabs, prefab, &Prefab::name)->spec.components;
  EntitySpec spec = EntitySpec::of(prefab);
  for (const auto& [component, fields] : settings) {
    const Schema& schema = *catalog.rules.find_component(component);
    for (const auto& [field, value] : fields) {
      const Value* own = built_in[component].find(field);
      const Value usual = own != nullptr ? *own : read_field(*schema.find(field), schema.defaults.data());
      if (value != usual) spec.set(component, field, value);
    }
  }
  return spec;
}

template <class Enum, class... Names>
Value one_of(Enum choice, Names... names) {
  return std::array<const char*, sizeof...(names)>{names...}.at(static_cast<std::size_t>(choice));
}
Value written(Facing facing) { return one_of(facing, "up", "down", "left", "right"); }
Value written(Offset offset) { return Value::list({offset.x, offset.y}); }
Value link_to(const std::string& id) { return id.empty() ? Value() : id; }

Settings health_of(int health) { return {"health", {{"health", health}, {"max_health", health}}}; }
Settings slanted(Slant slant) { return {"mirror", {{"slant", one_of(slant, "rising", "falling")}}}; }
Settings powered_by(const PowerOptions& power) {
  return {"powered",
          {{"channel", power.channel}, {"needs", one_of(power.needs, "any", "all")}, {"inverted", power.inverted}}};
}

}  // namespace

EntitySpec floor(int cost) { return piece("floor", {{"cost", {{"amount", cost}}}}); }
EntitySpec wall() { return piece("wall"); }
EntitySpec exit() { return piece("exit"); }
EntitySpec vary() { return piece("vary"); }

EntitySpec agent(int health) { return piece("agent", {health_of(health)}); }
EntitySpec strong_agent(int boxes, int health) {
  return piece("strong_agent", {{"strength", {{"boxes", boxes}}}, health_of(health)});
}
EntitySpec wraith(int health) { return piece("wraith", {health_of(health)}); }
EntitySpec twin(Mirroring mirror, int health) {
  const Value swapped = one_of(mirror, "none", "left_right", "up_down", "both");
  return piece("twin", {{"twin", {{"mirror", swapped}}}, health_of(health)});
}

EntitySpec box() { return piece("box"); }
EntitySpec crate(Size footprint) {
  return piece("crate", {{"footprint", {{"width", footprint.width}, {"height", footprint.height}}}});
}
EntitySpec grate() { return piece("grate"); }
EntitySpec portal(const std::string& pair_id) { return piece("portal", {{"portal", {{"pair", link_to(pair_id)}}}}); }
EntitySpec ice() { return piece("ice"); }
EntitySpec pit() { return piece("pit"); }
EntitySpec crumbling_floor(int steps) { return piece("crumbling_floor", {{"crumbling", {{"steps", steps}}}}); }
EntitySpec one_way(Facing facing) { return piece("one_way", {{"one_way", {{"facing", written(facing)}}}}); }
EntitySpec conveyor(Facing facing) { return piece("conveyor", {{"conveyor", {{"facing", written(facing)}}}}); }
EntitySpec powered_conveyor(Facing facing, const PowerOptions& power) {
  return piece("powered_conveyor", {{"conveyor", {{"facing", written(facing)}}}, powered_by(power)});
}
EntitySpec launcher(Facing facing, int distance) {
  return piece("launcher", {{"launcher", {{"facing", written(facing)}, {"distance", distance}}}});
}
EntitySpec bounce_pad(int strength) { return piece("bounce_pad", {{"bounce_pad", {{"strength", strength}}}}); }

EntitySpec coin(int reward) { return piece("coin", {{"rewardable", {{"amount", reward}}}}); }
EntitySpec core() { return piece("core"); }
EntitySpec key(const std::string& key_id) { return piece("key", {{"key", {{"key_id", key_id}}}}); }
EntitySpec door(const std::string& key_id) { return piece("door", {{"locked", {{"key_id", key_id}}}}); }
EntitySpec boots(int multiplier, int turns) {
  return piece("boots", {{"speed", {{"multiplier", multiplier}}}, {"time_limit", {{"amount", turns}}}});
}
EntitySpec shield(int uses) { return piece("shield", {{"usage_limit", {{"amount", uses}}}}); }
EntitySpec ghost(int turns) { return piece("ghost", {{"time_limit", {{"amount", turns}}}}); }
EntitySpec energy(const CounterOptions& counter) {
  const auto& [name, amount, min, max, move_cost] = counter;
  return piece(
      "energy",
      {{"counter", {{"name", name}, {"amount", amount}, {"min", min}, {"max", max}, {"move_cost", move_cost}}}});
}
EntitySpec toll(int amount, const std::string& counter) {
  return piece("toll", {{"toll", {{"counter", counter}, {"amount", amount}}}});
}
EntitySpec refill(int amount, const std::string& counter) {
  return piece("refill", {{"refill", {{"counter", counter}, {"amount", amount}}}});
}

EntitySpec spike(int damage) { return piece("spike", {{"damage", {{"amount", damage}}}}); }
EntitySpec lava() { return piece("lava"); }
EntitySpec poison_cloud(int amount) { return piece("poison_cloud", {{"poison_cloud", {{"amount", amount}}}}); }
EntitySpec laser(Facing facing, int damage) {
  return piece("laser", {{"laser", {{"facing", written(facing)}, {"amount", damage}}}});
}
EntitySpec mirror(Slant slant) { return piece("mirror", {slanted(slant)}); }
EntitySpec mirror_box(Slant slant) { return piece("mirror_box", {slanted(slant)}); }
EntitySpec turret(const TurretOptions& options) {
  const auto& [facing, period, countdown, speed, amount] = options;
  const Value::Members fields{
      {"facing", written(facing)}, {"period", period}, {"countdown", countdown}, {"speed", speed}, {"amount", amount}};
  return piece("turret", {{"turret", fields}});
}
EntitySpec bomb(int radius, int fuse, int damage) {
  return piece("bomb", {{"bomb", {{"radius", radius}, {"fuse", fuse}, {"amount", damage}}}});
}
EntitySpec cracked_wall() { return piece("cracked_wall"); }

EntitySpec wire() { return piece("wire"); }
EntitySpec plate(const std::string& channel) { return piece("plate", {{"source", {{"channel", channel}}}}); }
EntitySpec toggle_switch(const std::string& channel, bool on) {
  return piece("switch", {{"source", {{"channel", channel}, {"on", on}}}});
}
EntitySpec receiver(const std::string& channel) { return piece("receiver", {{"source", {{"channel", channel}}}}); }
EntitySpec gate(const PowerOptions& power) { return piece("gate", {powered_by(power)}); }
EntitySpec latching_gate(const PowerOptions& power) { return piece("latching_gate", {powered_by(power)}); }
EntitySpec trigger(const TriggerOptions& options) {
  const Value::Members fields{{"when", one_of(options.when, "agent", "body", "powered", "gone", "at_least", "at_most")},
                              {"watched", link_to(options.watched)},
                              {"counter", options.counter},
                              {"amount", options.amount},
                              {"open", link_to(options.open)},
                              {"remove", link_to(options.remove)},
                              {"spawn", options.spawn},
                              {"spawn_offset", written(options.spawn_offset)},
                              {"message", options.message}};
  return piece("trigger", {{"trigger", fields}});
}

EntitySpec monster(int damage) { return piece("monster", {{"damage", {{"amount", damage}}}}); }
EntitySpec patrol(const PatrolOptions& moving, int damage) {
  return monster(damage)
      .set("moving", "axis", one_of(moving.axis, "horizontal", "vertical"))
      .set("moving", "direction", moving.direction)
      .set("moving", "bounce", moving.bounce)
      .set("moving", "speed", moving.speed);
}
EntitySpec chaser(const std::string& target_id, Chase type, int damage) {
  return monster(damage)
      .set("pathfinding", "type", one_of(type, "path", "straight_line"))
      .set("pathfinding", "target", target_id);
}
EntitySpec guard(const GuardOptions& options) {
  Value route = Value::list();
  for (const Offset stop : options.route) route.items().push_back(written(stop));
  const Value::Members fields{{"facing", written(options.facing)},
                              {"range", options.range},
                              {"target", link_to(options.target)},
                              {"patience", options.patience},
                              {"route", route}};
  return piece("guard", {{"guard", fields}});
}

}  // namespace gridwright::pieces
