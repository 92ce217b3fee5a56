#include "tests/support/random_levels.hpp"

#include "engine/level/catalog.hpp"
#include "engine/level/pieces.hpp"
#include "engine/pieces/guards/moving.hpp"
#include "tests/support/strewing.hpp"

namespace gridwright::testing {
namespace {

class Generator : Strewing {
 public:
  using Strewing::Strewing;

  Level make() && {
    level = make_level({between(3, 5), between(2, 4)});
    choose_settings();
    place(hero());
    place_goals();
    for (int count = between(2, 7); count > 0; --count) place_something();
    return std::move(level);
  }

  Level make_mixed() && {
    level = make_level({between(3, 5), between(3, 4)});
    choose_settings();
    if (one_in(2)) level.objective = {.name = "exit"};
    place_apart(hero());
    place_goals();
    for (int count = between(0, 2); count > 0; --count) place_apart(pieces::box());
    const int families = between(1, 7);
    if ((families & 1) != 0) strew_motion(*this);
    if ((families & 2) != 0) strew_signals(*this);
    if ((families & 4) != 0) strew_guards(*this);
    for (int count = between(0, 3); count > 0; --count) place_something();
    return std::move(level);
  }

 private:
  EntitySpec hero() {
    EntitySpec spec = pieces::agent(between(1, 5)).named("hero");
    if (one_in(6)) spec.carry(pieces::key().remove("collectible"));
    if (one_in(6)) spec.affect(effect().remove("collectible"));
    return one_in(3) ? twisted(spec) : spec;
  }

  void place_goals() {
    place(pieces::exit());
    if (level.objective.name == "push") place(pieces::box());
    if (level.objective.name == "collect" || level.objective.name == "default") place(pieces::core());
    if (level.objective.name == "unlock") place_key_and_door();
  }

  template <class Rule>
  std::string name_among(const std::vector<Rule>& rules) {
    return rules[random.below(static_cast<std::uint32_t>(rules.size()))].name;
  }

  void choose_settings() {
    const Ruleset& rules = standard_catalog().rules;
    if (one_in(2)) level.move.name = name_among(rules.moves());
    level.objective.name = name_among(rules.objectives());
    if (level.objective.name == "survive_exit") level.objective.parameters.set("turns", between(0, 8));
    level.judge = one_in(2) ? Judge::turn : Judge::submove;
    level.seed = random.next();
    if (level.move.name == "windy" || one_in(6)) level.turn_limit = between(3, 12);
  }

  void place_key_and_door() {
    const std::string key_id = one_in(2) ? "a" : "b";
    place(pieces::key(key_id));
    place(pieces::door(key_id));
  }

  /// Now and then a third portal leads one way into the pair.
  void place_portals() {
    const std::string id = "portal" + std::to_string(++portals_);
    place(twisted(pieces::portal().named(id)));
    place(twisted(pieces::portal(id)));
    if (one_in(3)) place(pieces::portal(id));
  }

  EntitySpec effect() {
    const int amount = between(1, 4);
    switch (between(0, 3)) {
      case 0: return pieces::boots(between(2, 3), amount);
      case 1: return pieces::shield(amount);
      case 2: return pieces::ghost(amount);
      default: return pieces::ghost().remove("time_limit").set("usage_limit", "amount", amount);
    }
  }

  Moving patrol() {
    return {one_in(2) ? Axis::horizontal : Axis::vertical, one_in(2) ? 1 : -1, !one_in(4), between(1, 2)};
  }

  /// Sometimes adds a component that the prefab was not made for.
  EntitySpec twisted(EntitySpec spec) {
    switch (between(0, 27)) {
      case 0:
      case 1: return spec.set("lifetime", "turns", between(1, 6));
      case 2: return spec.set(patrol());
      case 3: return spec.add("pushable");
      case 4: return spec.set("health", "health", 2);
      case 5: return spec.add("collectible");
      case 6: return spec.add("required").add("collectible");
      case 7: return spec.add("blocking");
      case 8: return spec.add("collidable");
      case 9: return spec.set("pathfinding", "target", "hero");
      case 10: return spec.add("damage");
      default: return spec;
    }
  }

  EntitySpec single_piece() {
    switch (between(0, 13)) {
      case 0: return pieces::wall();
      case 1:
      case 2: return pieces::box();
      case 3: return pieces::exit();
      case 4: return pieces::coin();
      case 5: return pieces::core();
      case 6: return effect();
      case 7: return pieces::spike(between(1, 3));
      case 8: return pieces::lava();
      case 9: return pieces::monster().set(patrol());
      case 10: return pieces::box().remove("pushable").set(patrol());
      case 11: return pieces::chaser("hero", one_in(2) ? pieces::Chase::path : pieces::Chase::straight_line);
      case 12: return pieces::bounce_pad(between(1, 3));
      default: return pieces::poison_cloud(between(1, 2));
    }
  }

  void place_something() {
    switch (between(0, 11)) {
      case 0: return place_key_and_door();
      case 1: return place_portals();
      case 2: place(one_in(4) ? pieces::agent() : pieces::box()); break;
      default: place(twisted(single_piece()));
    }
  }

  int portals_ = 0;
};

}  // namespace

Level random_level(std::uint32_t seed) { return Generator(seed).make(); }

Level mixed_level(std::uint32_t seed) { return Generator(seed).make_mixed(); }

Action random_action(Mulberry32& random) { return kActions.at(random.below(kActions.size())); }

}  // namespace gridwright::testing
