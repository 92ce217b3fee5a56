#include "engine/pieces/items/lifetime.hpp"

#include "engine/pieces/kit.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

void age(Turn& turn) {
  World& world = turn.world();
  for (const auto [entity, lifetime, position] : world.view<Lifetime, Position>()) {
    if (lifetime.turns > 1) {
      world.emplace_or_replace(entity, Lifetime{lifetime.turns - 1});
    } else {
      destroy_holder(world, entity);
    }
  }
}

void lint_lifetime(const Piece& piece, Linter& linter) {
  if (piece.has<Pushable>()) supply_box_sink(piece, linter);
}

}  // namespace

Schema Lifetime::declare() {
  return describe<Lifetime>("lifetime", "Vanishes after some turns on the board.", {.unread = true, .unordered = true},
                            {field("turns", &Lifetime::turns, "Turns left.").range(1, kLargestAmount)});
}

void add_lifetime(Kit& kit) {
  kit.rules.add_components<Lifetime>();
  kit.rules.add_system({.name = "lifetime",
                        .help = "Lifetimes on the board drop by 1, and what reaches 0 is destroyed.",
                        .run = system_function<age>,
                        .needs = schemas_of<Lifetime>(),
                        .promises = {.contained = true, .forgetful = true, .local = true},
                        .relax = relax_wanderers<Lifetime>});
  kit.lints.push_back({"lifetime", &schema_of<Lifetime>(), lint_lifetime});
}

}  // namespace gridwright
