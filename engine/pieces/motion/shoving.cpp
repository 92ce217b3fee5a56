#include "engine/pieces/motion/shoving.hpp"

#include "engine/pieces/motion/row_push.hpp"
#include "engine/pieces/motion/walking.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

constexpr int kStrongest = 1000;

void shove(Turn& turn) {
  const Submove& submove = turn.submove();
  if (submove.direction == Offset{} || turn.agent_position() == nullptr) return;
  thread_local RowPush row;
  if (row.plan(turn, {turn.agent(), submove.target, submove.direction}) && !row.boxes().empty()) row.commit(turn);
}

}  // namespace

Schema Strength::declare() {
  return describe<Strength>(
      "strength", "Pushes a row of boxes at once.", {.still = true, .unordered = true},
      {field("boxes", &Strength::boxes, "The longest row that it can push.").range(0, kStrongest)});
}

void add_shoving(Ruleset& rules) {
  rules.add_components<Strength>();
  rules.add_system({.name = "shove",
                    .help = "The agent pushes the row of boxes ahead, if it is strong enough and there is room.",
                    .run = system_function<shove>,
                    .needs = schemas_of<Strength, Collision, Footprint, OneWay>(),
                    .promises = {.contained = true, .settled = true, .forgetful = true},
                    .is_futile = never_pushes,
                    .replaces = {"push"},
                    .relax = relax_shoves});
}

}  // namespace gridwright
