#include "engine/pieces/hazards/poison.hpp"

#include "engine/pieces/kit.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

void poison_agent(Turn& turn) {
  World& world = turn.world();
  const Position* position = turn.agent_position();
  if (turn.submove().others_only || position == nullptr || !world.any_at<PoisonCloud>(*position) ||
      !world.has<Health>(turn.agent()))
    return;
  std::int64_t total = 0;
  world.each_at(*position, [&](Entity entity) {
    const auto* cloud = world.try_get<PoisonCloud>(entity);
    if (cloud == nullptr) return;
    total += cloud->amount;
    turn.note({Note::Kind::hurt, turn.agent(), entity, *position});
  });
  hurt(world, turn.agent(), total);
}

void add_sting(const Piece& piece, Penalties& penalties) { penalties.health += piece.get<PoisonCloud>()->amount; }

std::optional<std::string> by_cloud_amount(const Piece& piece) {
  const auto cloud = piece.get<PoisonCloud>();
  return cloud ? std::optional("cloud " + std::to_string(cloud->amount)) : std::nullopt;
}

}  // namespace

Schema PoisonCloud::declare() {
  return describe<PoisonCloud>(
      "poison_cloud", "Hurts the agent on its cell. No effect protects.", {.still = true, .unordered = true},
      {field("amount", &PoisonCloud::amount, "Health taken at each arrival or wait.").range(0, kLargestAmount)});
}

const Traits PoisonCloud::traits{.glyph = {'%', 300}, .add_penalties = add_sting, .wounds = true};

void add_poison(Kit& kit) {
  kit.rules.add_components<PoisonCloud>();
  kit.rules.add_system({.name = "poison",
                        .help = "Clouds on the agent's cell hurt it.",
                        .run = system_function<poison_agent>,
                        .needs = schemas_of<PoisonCloud>(),
                        .promises = {.contained = true, .forgetful = true, .local = true},
                        .relax = relaxes_nothing});
  kit.add_prefabs(R"({
    "poison_cloud": {"appearance": {"name": "poison_cloud", "priority": 6}, "poison_cloud": {"amount": 1}}})");
  kit.group_rules.push_back({"clouds", "Poison clouds, by amount.", by_cloud_amount});
}

}  // namespace gridwright
