#include "tests/solver/mixtures.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/level/pieces.hpp"
#include "tests/language/random_slot_games.hpp"
#include "tests/support/machine_levels.hpp"
#include "tests/support/random_levels.hpp"
#include "tests/support/random_puzzles.hpp"
#include "tests/support/random_rules.hpp"
#include "tests/support/strewing.hpp"

namespace gridwright::testing {
namespace {

/// For a yard in slots. `mark` has a layer of its own, and `gem` shares the bodies'.
constexpr std::array kYardRules{"[ < hero | block ] -> [ < hero | < block ]",
                                "[ > block | block ] -> [ > block | > block ]",
                                "[ > hero | gem ] -> [ > hero | > gem ]",
                                "[ > hero | gem ] -> [ > hero | ]",
                                "[ > hero | gem ] -> [ gem | hero ]",
                                "[ > block | gem ] -> [ > block | > gem ]",
                                "[ > block | gem ] -> [ | ]",
                                "[ > hero ] [ gem ] -> [ > hero ] [ < gem ]",
                                "[ > hero | ... | block ] -> [ > hero | ... | > block ]",
                                "[ > hero | mark ] -> cancel",
                                "[ > block | mark ] -> cancel",
                                "[ > hero mark ] -> [ > hero ]",
                                "[ > hero | stone | no stone no block no gem ] -> [ | stone | hero ]",
                                "[ action hero | block ] -> [ block | hero ]",
                                "[ action hero | gem ] -> [ hero | block ]",
                                "right [ stationary block mark ] -> [ > block mark ]",
                                "down [ stationary gem | no stone no block no hero no gem ] -> [ > gem | ] again",
                                "late [ block mark ] -> [ ]",
                                "late [ gem mark ] -> [ block ]",
                                "late [ hero mark ] [ gem ] -> [ hero mark ] [ ]",
                                "late [ block mark ] [ stone ] -> [ block ] [ ]",
                                "late [ hero mark ] -> [ hero goal ]",
                                "late [ hero goal ] -> [ hero goal mark ]",
                                "late [ block | block ] -> [ gem | block ]",
                                "late [ hero mark ] -> checkpoint",
                                "late [ block mark ] -> restart",
                                "late [ gem goal ] -> win",
                                "win no gem",
                                "win some hero on mark",
                                "lose some block on mark"};

class Mixer : Strewing {
 public:
  using Strewing::Strewing;

  Level make() && {
    const int kind = between(0, 19);
    if (kind < 9) return with_more_pieces(&Mixer::lay_warehouse);
    if (kind < 12) return with_more_pieces(&Mixer::lay_errand);
    if (kind < 14) return ruled_warehouse();
    if (kind < 17) return yard_in_slots();
    if (kind < 18) return ruled_level(random.next());
    const auto other = among({mixed_level, mixed_level, random_level, random_warehouse, random_errand, crowded_machines,
                              random_slot_game, random_slot_game});
    return other(random.next());
  }

 private:
  bool is_free(Cell cell) const { return level.size().contains(cell) && !is_taken(cell); }

  void lay_room(Size size, const EntitySpec& wall) {
    level = make_level(size);
    level.seed = random.next();
    for (int walls = static_cast<int>(size.area()) / between(4, 9); walls > 0; --walls) place_apart(wall);
  }

  Cell free_cell() {
    Cell cell = any_cell();
    while (!is_free(cell)) cell = any_cell();
    return cell;
  }

  /// Pulls the boxes off their goals, so that they can be pushed back.
  void lay_boxes(const EntitySpec& hero, const EntitySpec& box, const EntitySpec& goal) {
    std::vector<Cell> boxes;
    const auto has_box = [&](Cell cell) { return std::ranges::find(boxes, cell) != boxes.end(); };
    for (int count = among({1, 2, 2, 2, 3, 3, 4}); std::ssize(boxes) <= count;) {
      if (const Cell cell = free_cell(); !has_box(cell)) boxes.push_back(cell);
    }
    Cell walker = boxes.back();
    boxes.pop_back();
    const std::vector<Cell> goals = boxes;
    for (int steps = between(80, 250); steps > 0; --steps) {
      const Offset way = kDirections.at(random.below(4));
      if (!is_free(walker + way) || has_box(walker + way)) continue;
      if (!one_in(5)) std::ranges::replace(boxes, walker + Offset{-way.x, -way.y}, walker);
      walker = walker + way;
    }
    for (const Cell cell : goals) level.board.add(cell, goal);
    for (const Cell cell : boxes) place_at(cell, box);
    place_at(walker, hero);
    if (one_in(8)) place_apart(goal);
  }

  EntitySpec any_hero() {
    const int health = between(1, 6);
    if (one_in(8)) return (one_in(2) ? pieces::strong_agent(2, health) : pieces::wraith(health)).named("hero");
    return pieces::agent(health).named("hero");
  }

  void lay_warehouse() {
    lay_room({between(5, 6), between(4, 5)}, pieces::wall());
    lay_boxes(any_hero(), pieces::box(), pieces::exit());
    level.objective.name = "push";
  }

  void lay_errand() {
    lay_room({between(5, 8), between(4, 6)}, pieces::wall());
    place_apart(any_hero());
    place_apart(pieces::exit());
    level.objective.name = among({"exit", "collect", "default", "default", "unlock", "all_exit", "survive_exit"});
    const std::string& objective = level.objective.name;
    if (objective == "survive_exit") level.objective.parameters.set("turns", between(0, 14));
    if (objective == "unlock") add_key_and_door();
    if (objective == "all_exit") add_twin();
    if (objective == "collect" || objective == "default") {
      for (int items = between(1, 4); items > 0; --items) place_apart(pieces::core());
    }
    if (one_in(3)) place_apart(pieces::box());
  }

  Level with_more_pieces(void (Mixer::*lay)()) {
    (this->*lay)();
    level.judge = among({Judge::turn, Judge::submove});
    if (one_in(8)) level.move.name = among({"wrap", "wrap", "mirror", "slippery", "windy", "gravity"});
    if (level.move.name == "windy" || one_in(8)) level.turn_limit = between(5, 25);
    for (int count = among({1, 1, 1, 2, 2, 3}); count > 0; --count) add_something();
    return std::move(level);
  }

  /// Mostly on a free cell, but now and then on top of something.
  void drop(const EntitySpec& spec) {
    if (one_in(8)) {
      place(spec);
    } else {
      place_apart(spec);
    }
  }

  pieces::Facing any_way() { return static_cast<pieces::Facing>(between(0, 3)); }
  std::string new_id() { return "piece" + std::to_string(++ids_); }

  void add_key_and_door() {
    drop(pieces::key());
    drop(pieces::door());
  }

  void add_twin() {
    place_apart(pieces::twin(static_cast<pieces::Mirroring>(between(0, 3))));
    if (level.objective.name == "all_exit") place_apart(pieces::exit());
  }

  void add_portals() {
    const std::string id = new_id();
    drop(pieces::portal().named(id));
    drop(pieces::portal(id));
  }

  void add_powered() {
    place_apart(one_in(2) ? pieces::plate() : pieces::toggle_switch());
    place_apart(among({pieces::gate(), pieces::gate(), pieces::latching_gate(), pieces::powered_conveyor(any_way())}));
  }

  void add_energy() {
    drop(pieces::energy({.amount = between(3, 24), .max = 24, .move_cost = among({1, 1, 0})}));
    if (one_in(2)) drop(pieces::refill(between(2, 9)));
    if (one_in(2)) drop(pieces::toll(between(1, 9)));
  }

  void add_trigger() {
    pieces::TriggerOptions trigger{.when = among({pieces::When::agent, pieces::When::body})};
    if (one_in(2)) {
      trigger.spawn = among({"coin", "coin", "box", "exit", "wall", "core", "spike", "ice", "boots"});
      trigger.spawn_offset = {between(-1, 1), between(-1, 1)};
    } else {
      trigger.remove = new_id();
      place_apart(EntitySpec::of(among({"wall", "wall", "box", "coin", "exit"})).named(trigger.remove));
    }
    drop(pieces::trigger(trigger));
  }

  void add_mover() {
    const pieces::PatrolOptions patrol{among({pieces::Axis::horizontal, pieces::Axis::vertical}), among({1, -1})};
    place_apart(among({pieces::patrol(patrol), pieces::patrol(patrol, 1), pieces::chaser("hero")}));
  }

  void add_ground() {
    const EntitySpec ground =
        among({pieces::conveyor(any_way()), pieces::conveyor(any_way()), pieces::one_way(any_way()), pieces::ice(),
               pieces::launcher(any_way(), between(1, 3)), pieces::bounce_pad(between(1, 2)), pieces::pit(),
               pieces::crumbling_floor(between(1, 2))});
    for (int count = among({1, 1, 2, 3}); count > 0; --count) drop(ground);
  }

  void add_any_prefab() {
    const std::vector<Prefab>& prefabs = standard_catalog().prefabs;
    const std::string& name = prefabs[random.below(static_cast<std::uint32_t>(prefabs.size()))].name;
    if (name == "portal") return add_portals();
    if (name != "crate") return drop(EntitySpec::of(name));
    place_apart(pieces::crate(), {2, 2});
  }

  void add_something() {
    switch (between(0, 19)) {
      case 0: return add_key_and_door();
      case 1: return add_portals();
      case 2: return add_powered();
      case 3: return add_energy();
      case 4: return add_trigger();
      case 5: return one_in(2) ? add_twin() : add_trigger();
      case 6: return add_mover();
      case 7: return drop(among({pieces::spike(between(1, 3)), pieces::poison_cloud(), pieces::lava()}));
      case 8: return drop(among({pieces::boots(2, between(2, 5)), pieces::ghost(between(2, 5)), pieces::shield(1)}));
      case 9: return strew_motion(*this);
      case 10: return strew_signals(*this);
      case 11: return one_in(3) ? strew_guards(*this) : strew_signals(*this);
      case 12:
      case 13:
      case 14: return add_ground();
      default: return add_any_prefab();
    }
  }

  Level ruled_warehouse() {
    const auto lay = among({&Mixer::lay_warehouse, &Mixer::lay_warehouse, &Mixer::lay_errand});
    (this->*lay)();
    if (one_in(3)) add_something();
    return with_random_rules(std::move(level), random.next());
  }

  Level yard_in_slots() {
    lay_room({between(5, 6), between(4, 5)}, EntitySpec::of("stone"));
    for (const char* name : {"stone", "hero", "block", "gem", "goal", "mark"})
      level.prefabs.push_back({name, EntitySpec().set("appearance", "name", name)});
    lay_boxes(EntitySpec::of("hero"), EntitySpec::of("block"), EntitySpec::of("goal"));
    level.objective = {};
    level.rules = {"layer goal",
                   "layer mark",
                   "layer hero stone block gem",
                   "player = hero",
                   "[ > hero | block ] -> [ > hero | > block ]",
                   among({"win all block on goal", "win all goal on block"})};
    if (one_in(2)) level.rules.emplace_back("as_puzzlescript");
    for (int count = among({0, 1, 1, 2, 3}); count > 0; --count) {
      const std::string& line = level.rules.emplace_back(kYardRules.at(random.below(kYardRules.size())));
      if (line.find("mark") != std::string::npos) level.board.add(free_cell(), EntitySpec::of("mark"));
      if (line.find("gem") != std::string::npos) place_at(free_cell(), EntitySpec::of("gem"));
    }
    return std::move(level);
  }

  int ids_ = 0;
};

}  // namespace

Level random_mixture(std::uint32_t seed) { return Mixer(seed).make(); }

}  // namespace gridwright::testing
