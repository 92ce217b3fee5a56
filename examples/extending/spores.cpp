#include "engine/level/traits.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/turn.hpp"
#include "examples/extending/marsh.hpp"

namespace marsh {

using namespace gridwright;

namespace {

void sting(Turn& turn) {
  World& world = turn.world();
  if (turn.submove().others_only || turn.is_over() || !world.has<Health>(turn.agent())) return;
  const Cell cell = *turn.agent_position();
  turn.state().find_at<Spores>(cell, turn.scratch());
  for (const Entity cloud : turn.scratch()) {
    turn.note({Note::Kind::hurt, turn.agent(), cloud, cell});
    hurt(world, turn.agent(), world.get<Spores>(cloud).sting);
  }
}

void disperse(Turn& turn) {
  World& world = turn.world();
  for (const auto [cloud, spores, position] : world.view<Spores, Position>()) {
    if (spores.turns > 1) {
      world.emplace_or_replace(cloud, Spores{spores.sting, spores.turns - 1});
    } else {
      turn.tell(cloud, "blows away", {}, position);
      destroy_holder(world, cloud);
    }
  }
}

void add_sting(const Piece& piece, Penalties& penalties) { penalties.health += piece.get<Spores>()->sting; }

}  // namespace

Schema Spores::declare() {
  return describe<Spores>("spores", "Hurts the agent on its cell, until it blows away.", {.unordered = true},
                          {field("sting", &Spores::sting, "Health taken at each arrival or wait.").range(0, 100),
                           field("turns", &Spores::turns, "Turns until it blows away.").range(1, 99)});
}

const Traits Spores::traits{.shelf = {"Marsh", "Fungi"}, .glyph = {';'}, .add_penalties = add_sting};

void add_spores(Ruleset& rules) {
  // Not `settled`: a wait stings again, and ages the cloud.
  const SystemPromises promises{.contained = true, .forgetful = true};
  rules.add_components<Spores>();
  rules.add_system({"sting", "Spores hurt the agent.", system_function<sting>, schemas_of<Spores>(), promises});
  rules.add_system({"disperse", "Spores age and go.", system_function<disperse>, schemas_of<Spores>(), promises});
  rules.place_after(Phase::arrival, "damage", {"sting"});
  rules.place_after(Phase::after, "turn", {"disperse"});
}

}  // namespace marsh
