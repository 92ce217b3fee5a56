#include "engine/pieces/motion/shoving.hpp"

#include "engine/pieces/kit.hpp"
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

void draw_strength(const Piece& piece, DrawList& list) {
  draw_badge(std::to_string(piece.get<Strength>()->boxes), kBottomLeft, kPlainMark, list);
}

void lint_strength(const Piece& piece, Linter& linter) {
  if (!is_walker(piece)) linter.warn("strength does nothing here: only agents and twins push");
}

}  // namespace

Schema Strength::declare() {
  return describe<Strength>(
      "strength", "Pushes a row of boxes at once.", {.still = true, .unordered = true},
      {field("boxes", &Strength::boxes, "The longest row that it can push.").range(0, kStrongest)});
}

int strength_of(const World& world, Entity walker) {
  const auto* strength = world.try_get<Strength>(walker);
  return strength != nullptr ? strength->boxes : 1;
}

const Traits Strength::traits{.shelf = kMoversShelf};

void add_shoving(Kit& kit) {
  kit.rules.add_components<Strength>();
  kit.rules.add_system({.name = "shove",
                        .help = "The agent pushes the row of boxes ahead, if it is strong enough and there is room.",
                        .run = system_function<shove>,
                        .needs = schemas_of<Strength, Collision, Footprint, OneWay>(),
                        .promises = {.contained = true, .settled = true, .forgetful = true, .local = true},
                        .is_futile = never_pushes,
                        .replaces = {"push"},
                        .relax = relax_shoves});
  kit.add_prefabs(R"({
    "strong_agent": {"appearance": {"name": "strong_agent", "priority": 0}, "agent": {}, "collidable": {},
                     "health": {"health": 5, "max_health": 5}, "inventory": {}, "status": {},
                     "strength": {"boxes": 2}}})");
  kit.add_overlay<Strength, draw_strength>("numbers");
  kit.lints.push_back({"strength", &schema_of<Strength>(), lint_strength});
}

}  // namespace gridwright
