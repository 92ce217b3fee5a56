#include <algorithm>

#include "engine/level/pieces.hpp"
#include "tests/support/strewing.hpp"

namespace gridwright::testing {
namespace {

EntitySpec facing_any_way(Strewing& dice, const char* prefab, const char* component) {
  return EntitySpec::of(prefab).set(component, "facing", dice.any_facing());
}

EntitySpec with_masks(Strewing& dice, EntitySpec spec) {
  spec.set("collision", "from", dice.between(0, 3));
  return spec.set("collision", "into", dice.between(0, 3));
}

template <class Edit>
void edit_hero(Level& level, Edit edit) {
  for (unsigned number = 0; number < level.size().area(); ++number) {
    const Cell cell = level.size().cell(number);
    std::vector<EntitySpec> specs(level.board.at(cell).begin(), level.board.at(cell).end());
    const auto hero = std::ranges::find(specs, "hero", &EntitySpec::id);
    if (hero == specs.end()) continue;
    edit(*hero);
    level.board.set(cell, Stack(std::move(specs)));
  }
}

void strew_row(Strewing& dice) {
  const int boxes = dice.between(2, 3);
  edit_hero(dice.level, [&](EntitySpec& hero) { hero.set("strength", "boxes", boxes); });
  for (int i = 0; i < 2; ++i) dice.place_apart(pieces::box());
}

void strew_masks(Strewing& dice) {
  edit_hero(dice.level, [&](EntitySpec& hero) { hero.set("collision", "from", dice.among({2, 65534})); });
  dice.place_apart(EntitySpec::of("grate"));
  dice.place_apart(with_masks(dice, dice.one_in(3) ? pieces::patrol() : pieces::box()));
}

void strew_crate(Strewing& dice) {
  const auto size = dice.among<Size>({{2, 2}, {2, 2}, {2, 1}, {1, 2}});
  dice.place_apart(
      EntitySpec::of("crate").set("footprint", "width", size.width).set("footprint", "height", size.height), size);
}

void strew_belts(Strewing& dice) {
  for (int count = dice.between(2, 5); count > 0; --count) {
    EntitySpec belt = facing_any_way(dice, "conveyor", "conveyor");
    if (dice.one_in(4)) belt.set("powered", "channel", dice.any_channel());
    dice.place(belt);
  }
  if (dice.one_in(3)) dice.place(EntitySpec::of("plate"));
  if (dice.one_in(3)) return strew_crate(dice);
  dice.place_apart(pieces::box());
}

void strew_twins(Strewing& dice) {
  for (int count = dice.between(1, 2); count > 0; --count) {
    EntitySpec twin = EntitySpec::of("twin").set("twin", "priority", dice.between(-1, 1));
    twin.set("twin", "mirror", dice.among({"none", "left_right", "up_down", "both"}));
    if (dice.one_in(4)) twin.add("strength");
    dice.place_apart(dice.one_in(5) ? with_masks(dice, twin) : twin);
  }
  if (dice.one_in(2)) dice.place_apart(pieces::box());
}

EntitySpec any_ground(Strewing& dice) {
  switch (dice.between(0, 5)) {
    case 0: return EntitySpec::of("pit");
    case 1: return EntitySpec::of("crumbling_floor").set("crumbling", "steps", dice.between(1, 2));
    case 2: return facing_any_way(dice, "one_way", "one_way");
    case 3: return facing_any_way(dice, "launcher", "launcher").set("launcher", "distance", dice.between(1, 3));
    default: return EntitySpec::of("ice");
  }
}

void strew_ground(Strewing& dice) {
  for (int count = dice.between(2, 4); count > 0; --count) {
    const EntitySpec ground = any_ground(dice);
    dice.place(dice.one_in(8) ? with_masks(dice, ground) : ground);
  }
  if (dice.one_in(2)) dice.place_apart(pieces::box());
}

}  // namespace

void strew_motion(Strewing& strewing) {
  for (int count = strewing.between(1, 2); count > 0; --count) {
    strewing.among({strew_row, strew_masks, strew_crate, strew_belts, strew_twins, strew_ground, strew_ground})(
        strewing);
  }
}

}  // namespace gridwright::testing
