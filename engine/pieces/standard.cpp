#include "engine/base/text.hpp"
#include "engine/level/design_marks.hpp"
#include "engine/level/looks.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/rules/settling.hpp"

namespace gridwright {
namespace {

void add_mechanics(Kit& kit) {
  add_basics(kit.rules);
  add_game(kit.rules);
  add_settling(kit.rules);
  add_basic_pieces(kit);
  add_walking(kit);
  add_collision(kit);
  add_shoving(kit);
  add_twins(kit);
  add_conveyors(kit);
  add_ground(kit);
  add_pockets(kit);
  add_effects(kit);
  add_collecting(kit);
  add_locks(kit);
  add_damage(kit);
  add_poison(kit);
  add_moving(kit);
  add_pathfinding(kit);
  add_guards(kit);
  add_portals(kit);
  add_bounce_pads(kit);
  add_tile_score(kit);
  add_lifetime(kit);
  add_power(kit);
  add_gates(kit);
  add_lasers(kit);
  add_turrets(kit);
  add_bombs(kit);
  add_triggers(kit);
  add_counters(kit);
  add_looks(kit.rules);
  add_intent(kit.rules);
  add_moves(kit);
  add_objectives(kit);
  add_all_exit(kit);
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

/// Those that `names` does not list keep their order, after the rest.
template <class T, class NameOf>
void put_in_order(std::vector<T>& all, NameOf name_of, std::string_view names) {
  const std::vector<std::string_view> order = split(names, ' ');
  std::ranges::stable_sort(all, {},
                           [&](const T& each) { return std::ranges::find(order, std::invoke(name_of, each)); });
}

/// Where it matters which of two mechanics comes first.
void put_in_order(Kit& kit) {
  const auto component = [](const auto& overlay) { return std::string_view(overlay.component->name); };
  // The palette, whose first ten have the digit keys.
  put_in_order(kit.prefabs, &Prefab::name,
               "floor wall agent exit box key door portal monster guard coin core boots shield ghost spike lava wire "
               "plate switch gate latching_gate laser mirror mirror_box receiver turret bomb cracked_wall trigger "
               "energy toll refill bounce_pad poison_cloud vary strong_agent wraith grate crate twin conveyor "
               "powered_conveyor ice one_way crumbling_floor pit launcher");
  put_in_order(kit.brushes, &Prefab::name, "chaser patrol");
  // The later is drawn on top.
  put_in_order(kit.overlays, component,
               "moving bomb turret toll refill counter strength crumbling powered gate twin collision guard_memory");
  put_in_order(kit.board_overlays, component, "wire launcher guard bomb laser");
  // The earlier wins.
  put_in_order(kit.group_rules, &GroupRule::name, "keys portals pads clouds channels");
  put_in_order(kit.link_roles, &LinkRole::name, "portal key trigger powered chase");
  // The order of the warnings.
  put_in_order(kit.lints, &Lint::name,
               "objective settings all_exit guard power footprint twins_and_locks strength conveyor launcher pit "
               "plate switch gate laser receiver turret lit counter toll refill trigger required agent lock portal "
               "chaser health");
}

const Kit& standard_kit() {
  static const Kit kit = [] {
    Kit made;
    add_mechanics(made);
    add_lifecycle(made.rules);
    put_in_order(made);
    return made;
  }();
  return kit;
}

}  // namespace

const Ruleset& standard_rules() { return standard_kit().rules; }
const Catalog& standard_catalog() { return standard_kit(); }
const Style& standard_style() { return standard_kit(); }

}  // namespace gridwright
