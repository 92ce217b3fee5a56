#include "engine/level/design_marks.hpp"
#include "engine/level/looks.hpp"
#include "engine/pieces/goals/all_exit.hpp"
#include "engine/pieces/goals/objectives.hpp"
#include "engine/pieces/guards/guards.hpp"
#include "engine/pieces/guards/moving.hpp"
#include "engine/pieces/guards/pathfinding.hpp"
#include "engine/pieces/hazards/bombs.hpp"
#include "engine/pieces/hazards/lasers.hpp"
#include "engine/pieces/hazards/poison.hpp"
#include "engine/pieces/hazards/turrets.hpp"
#include "engine/pieces/items/collecting.hpp"
#include "engine/pieces/items/counters.hpp"
#include "engine/pieces/items/effects.hpp"
#include "engine/pieces/items/lifetime.hpp"
#include "engine/pieces/items/locks.hpp"
#include "engine/pieces/items/tile_score.hpp"
#include "engine/pieces/motion/bounce_pad.hpp"
#include "engine/pieces/motion/conveyors.hpp"
#include "engine/pieces/motion/ground.hpp"
#include "engine/pieces/motion/moves.hpp"
#include "engine/pieces/motion/portals.hpp"
#include "engine/pieces/motion/shoving.hpp"
#include "engine/pieces/motion/twins.hpp"
#include "engine/pieces/motion/walking.hpp"
#include "engine/pieces/signals/gates.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/pieces/signals/triggers.hpp"
#include "engine/rules/basics.hpp"
#include "engine/rules/collision.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/ruleset.hpp"
#include "engine/rules/settling.hpp"

namespace gridwright {
namespace {

void add_mechanics(Ruleset& rules) {
  add_basics(rules);
  add_game(rules);
  add_settling(rules);
  add_walking(rules);
  add_collision(rules);
  add_shoving(rules);
  add_twins(rules);
  add_conveyors(rules);
  add_ground(rules);
  add_holding(rules);
  add_effects(rules);
  add_collecting(rules);
  add_locks(rules);
  add_damage(rules);
  add_poison(rules);
  add_moving(rules);
  add_pathfinding(rules);
  add_guards(rules);
  add_portals(rules);
  add_bounce_pads(rules);
  add_tile_score(rules);
  add_lifetime(rules);
  add_power(rules);
  add_gates(rules);
  add_lasers(rules);
  add_turrets(rules);
  add_bombs(rules);
  add_triggers(rules);
  add_counters(rules);
  add_looks(rules);
  add_intent(rules);
  add_moves(rules);
  add_objectives(rules);
  add_all_exit(rules);
}

void add_lifecycle(Ruleset& rules) {
  const auto phase = [&](Phase which, std::initializer_list<Placement> order) {
    for (const Placement& placement : order) rules.place_last(which, placement);
  };
  // clang-format off
  phase(Phase::before,  {{"position"}, {"message"}, {"settle"}, {"moving"}, {"pathfinding"}, {"guard"},
                         {"status_tick"}});
  phase(Phase::submove, {{"afford"}, {"push"}, {"shove"}, {"twins"}, {"movement"}, {"stride"}, {"pay"}});
  phase(Phase::use_key, {{"unlock"}});
  phase(Phase::pick_up, {{"collectible"}, {"gather"}});
  phase(Phase::arrival, {{"trail"}, {"portal"}, {"damage"}, {"poison"}, {"tile_reward"}, {"bearings"},
                         {"first_push"}, {"position"}, {"win", Judge::submove}, {"lose", Judge::submove}, {"settle"},
                         {"bounce_pad"}});
  phase(Phase::after,   {{"conveyor"}, {"turret"}, {"shot"}, {"fuse"}, {"burn"}, {"settle"},
                         {"verdict", Judge::submove}, {"status_gc"}, {"tile_cost"}, {"win", Judge::turn},
                         {"lose", Judge::turn}, {"turn"}, {"lifetime"}, {"bearings"}, {"garbage_collector"}});
  phase(Phase::settle,  {{"ground"}, {"broken_ground"}, {"crumbling"}, {"plate"}, {"switch"}, {"laser"}, {"receiver"},
                         {"shot_met"}, {"ignite"}, {"blast"}, {"refill"}, {"power"}, {"gate"}, {"trigger"}});
  // clang-format on
}

}  // namespace

const Ruleset& standard_rules() {
  static const Ruleset rules = [] {
    Ruleset made;
    add_mechanics(made);
    add_lifecycle(made);
    return made;
  }();
  return rules;
}

}  // namespace gridwright
