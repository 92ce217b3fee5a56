#include "engine/pieces/items/tile_score.hpp"

#include "engine/pieces/items/collecting.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

template <class Amount>
std::int64_t total_underfoot(const Turn& turn) {
  if (turn.is_over()) return 0;
  const World& world = turn.world();
  std::int64_t total = 0;
  world.each_at(*turn.agent_position(), [&](Entity entity) {
    const auto* tile = world.try_get<Amount>(entity);
    if (tile != nullptr && !world.has<Collectible>(entity)) total += tile->amount;
  });
  return total;
}

void earn_rewards(Turn& turn) {
  if (!turn.submove().others_only) turn.add_score(total_underfoot<Rewardable>(turn));
}

void pay_costs(Turn& turn) { turn.add_score(-total_underfoot<Cost>(turn)); }

void add_cost(const Piece& piece, Penalties& penalties) {
  if (!piece.has<Collectible>()) penalties.score += piece.get<Cost>()->amount;
}

/// A plain floor takes 1, which only counts the turns again.
bool costs_more(const Word* row) { return from_row<Cost>(row).amount > 1; }

bool gives_points(const Word* row) { return from_row<Rewardable>(row).amount != 0; }

}  // namespace

Schema Cost::declare() {
  return describe<Cost>("cost", "Takes from the score when the agent ends a turn on it.", kInert,
                        {field("amount", &Cost::amount, "Points taken.")});
}

Schema Rewardable::declare() {
  return describe<Rewardable>("rewardable", "Adds to the score when picked up or, if it cannot be, when stood on.",
                              kInert, {field("amount", &Rewardable::amount, "Points given.")});
}

const Traits Cost::traits{.placing = Placing::floor, .add_penalties = add_cost, .scores = costs_more};
const Traits Rewardable::traits{.glyph = {'\'', 460}, .scores = gives_points};

void add_tile_score(Kit& kit) {
  constexpr SystemPromises kPromises{.contained = true, .forgetful = true, .score_only = true};
  kit.rules.add_components<Cost, Rewardable>();
  kit.rules.add_system({"tile_reward", "Adds the rewards of the tiles under the agent.", system_function<earn_rewards>,
                        schemas_of<Rewardable>(), kPromises});
  kit.rules.add_system({"tile_cost", "Takes the costs of the tiles under the agent.", system_function<pay_costs>,
                        schemas_of<Cost>(), kPromises});
  kit.add_prefabs(R"({
    "floor": {"appearance": {"name": "floor", "priority": 10, "background": true}, "cost": {"amount": 1}},
    "coin": {"appearance": {"name": "coin", "priority": 4, "icon": true}, "collectible": {},
             "rewardable": {"amount": 10}}})");
  kit.map_characters["floor"] = ".";
}

}  // namespace gridwright
