#include "engine/level/pieces.hpp"

#include <algorithm>

#include "engine/level/catalog.hpp"

namespace gridwright::pieces {
namespace {

struct Setting {
  const char* component;
  const char* field;
  Value value;
};

EntitySpec piece(const char* prefab, std::initializer_list<Setting> settings = {}) {
  const Value& built_in = std::ranges::find(standard_catalog().prefabs, prefab, &Prefab::name)->spec.components;
  EntitySpec spec = EntitySpec::of(prefab);
  for (const auto& [component, field, value] : settings) {
    if (built_in[component][field] != value) spec.set(component, field, value);
  }
  return spec;
}

}  // namespace

EntitySpec floor(int cost) { return piece("floor", {{"cost", "amount", cost}}); }
EntitySpec wall() { return piece("wall"); }
EntitySpec agent(int health) {
  return piece("agent", {{"health", "health", health}, {"health", "max_health", health}});
}
EntitySpec exit() { return piece("exit"); }
EntitySpec box() { return piece("box"); }
EntitySpec coin(int reward) { return piece("coin", {{"rewardable", "amount", reward}}); }
EntitySpec core() { return piece("core"); }
EntitySpec key(const std::string& key_id) { return piece("key", {{"key", "key_id", key_id}}); }
EntitySpec door(const std::string& key_id) { return piece("door", {{"locked", "key_id", key_id}}); }

EntitySpec portal(const std::string& pair_id) {
  return piece("portal", {{"portal", "pair", pair_id.empty() ? Value() : pair_id}});
}

EntitySpec boots(int multiplier, int turns) {
  return piece("boots", {{"speed", "multiplier", multiplier}, {"time_limit", "amount", turns}});
}

EntitySpec shield(int uses) { return piece("shield", {{"usage_limit", "amount", uses}}); }
EntitySpec ghost(int turns) { return piece("ghost", {{"time_limit", "amount", turns}}); }
EntitySpec monster(int damage) { return piece("monster", {{"damage", "amount", damage}}); }
EntitySpec patrol(const Moving& moving, int damage) { return monster(damage).set(moving); }

EntitySpec chaser(const std::string& target_id, Chase type, int damage) {
  return monster(damage).set(Pathfinding{{}, type}).set("pathfinding", "target", target_id);
}

EntitySpec spike(int damage) { return piece("spike", {{"damage", "amount", damage}}); }
EntitySpec lava() { return piece("lava"); }
EntitySpec bounce_pad(int strength) { return piece("bounce_pad", {{"bounce_pad", "strength", strength}}); }
EntitySpec poison_cloud(int amount) { return piece("poison_cloud", {{"poison_cloud", "amount", amount}}); }

}  // namespace gridwright::pieces
