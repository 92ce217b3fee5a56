#include "engine/pieces/items/collecting.hpp"

#include "engine/pieces/items/effects.hpp"
#include "engine/pieces/items/tile_score.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

std::optional<Pocket> pocket_for(const World& world, Entity agent, Entity item) {
  if (!is_effect(world, item)) return world.has<Inventory>(agent) ? std::optional(Pocket::inventory) : std::nullopt;
  return is_active(world, item) && world.has<Status>(agent) ? std::optional(Pocket::status) : std::nullopt;
}

void collect(Turn& turn) {
  const Position* position = turn.agent_position();
  if (position == nullptr) return;
  turn.state().find_at<Collectible>(*position, turn.scratch());
  for (const Entity item : turn.scratch()) {
    if (item != turn.agent()) pick_up(turn, turn.agent(), item);
  }
}

void why_not_collected(const State& state, Entity item, std::vector<Lack>& lacks) {
  const World& world = state.world();
  const Entity agent = state.agent();
  if (!agent) return lacks.push_back({item, "cannot be picked up: there is no agent"});
  if (pocket_for(world, agent, item) || world.has<Rewardable>(item))
    return lacks.push_back({item, "lies here until the agent picks it up from this cell"});
  if (!is_effect(world, item)) return lacks.push_back({item, "cannot be picked up: the agent has no inventory"});
  lacks.push_back({item, is_active(world, item) ? "cannot be picked up: the agent has no status to keep it in"
                                                : "cannot be picked up: it has no time or uses left"});
}

}  // namespace

void pick_up(Turn& turn, Entity taker, Entity item) {
  World& world = turn.world();
  const std::optional<Pocket> pocket = pocket_for(world, turn.agent(), item);
  const auto* reward = world.try_get<Rewardable>(item);
  const bool taken = pocket || reward != nullptr;
  turn.note({taken ? Note::Kind::picked_up : Note::Kind::cannot_keep, taker, item, world.cell_of(item)});
  if (!taken) return;
  if (reward != nullptr) turn.add_score(reward->amount);
  world.remove<Position>(item);
  world.remove<Collectible>(item);
  if (pocket) world.emplace(item, Held{turn.agent(), *pocket});
}

Schema Collectible::declare() {
  return describe<Collectible>("collectible", "The agent can pick it up.", {.unread = true, .unordered = true});
}

Schema Required::declare() {
  return describe<Required>("required", "Must be picked up, where the objective asks for that.", kInert);
}

const Traits Collectible::traits{.placing = Placing::pick_up, .glyph = {'c', 260}, .why_not = why_not_collected};
const Traits Required::traits{.glyph = {'R', 220}};

void add_collecting(Kit& kit) {
  kit.rules.add_components<Collectible, Required>();
  kit.rules.add_system({.name = "collectible",
                        .help = "The agent picks up what is on its cell.",
                        .run = system_function<collect>,
                        .needs = schemas_of<Collectible>(),
                        .promises = {.contained = true, .settled = true, .forgetful = true, .local = true},
                        .relax = relaxes_nothing});
  kit.add_prefabs(R"({
    "core": {"appearance": {"name": "core", "priority": 4, "icon": true}, "collectible": {}, "required": {}}})");
}

}  // namespace gridwright
