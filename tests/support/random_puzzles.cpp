#include "tests/support/random_puzzles.hpp"

#include <algorithm>

#include "engine/level/pieces.hpp"
#include "tests/support/strewing.hpp"

namespace gridwright::testing {
namespace {

EntitySpec prefab(std::string name) { return {.prefab = std::move(name)}; }

Strewing walled_room(std::uint32_t seed, int least_side, int most_side) {
  Strewing room(seed);
  room.level = make_level({room.between(least_side, most_side), room.between(least_side, most_side - 1)});
  room.level.judge = room.among({Judge::turn, Judge::submove});
  if (room.one_in(5)) room.level.move.name = room.among({"wrap", "mirror"});
  if (room.one_in(8)) room.level.turn_limit = room.between(5, 25);
  for (int walls = static_cast<int>(room.level.size().area()) / room.between(4, 10); walls > 0; --walls) {
    room.place_apart(pieces::wall());
  }
  return room;
}

/// Mostly on a free cell, but now and then on top of something.
void drop(Strewing& room, const EntitySpec& spec) {
  if (room.one_in(6)) {
    room.place(spec);
  } else {
    room.place_apart(spec);
  }
}

void add_twist(Strewing& room, int number) {
  const std::string portal = "portal" + std::to_string(number);
  switch (room.between(0, 15)) {
    case 0:
    case 1:
    case 2: drop(room, pieces::portal().named(portal)); return drop(room, pieces::portal(portal));
    case 3: return drop(room, pieces::bounce_pad(room.between(1, 3)));
    case 4:
    case 5: drop(room, pieces::key()); return drop(room, pieces::door());
    case 6:
    case 7:
      drop(room, prefab(room.among({"plate", "switch"})));
      return drop(room, prefab(room.among({"gate", "latching_gate"})));
    case 8: return drop(room, prefab(room.among({"ice", "pit", "crumbling_floor", "one_way", "launcher", "grate"})));
    case 9: return drop(room, pieces::box().remove("blocking"));
    case 10: return drop(room, pieces::wall().set("lifetime", "turns", room.between(2, 9)));
    case 11:
      return drop(room, pieces::patrol({room.among({pieces::Axis::horizontal, pieces::Axis::vertical}), 1, true, 1}));
    case 12: return drop(room, pieces::spike());
    case 13: return drop(room, pieces::box().remove("pushable").remove("blocking"));
    case 14: return drop(room, pieces::coin());
    default: return drop(room, pieces::exit());
  }
}

EntitySpec any_effect(Strewing& room) {
  const int amount = room.between(1, 7);
  switch (room.between(0, 5)) {
    case 0:
    case 1: return pieces::boots(room.between(2, 3), amount);
    case 2:
    case 3: return pieces::ghost(amount);
    case 4: return pieces::boots(2, amount).add("phasing").add("required");
    default: return pieces::ghost().remove("time_limit").set("usage_limit", "amount", amount);
  }
}

}  // namespace

Level random_warehouse(std::uint32_t seed) {
  Strewing room = walled_room(seed, 5, 6);
  room.level.objective.name = "push";
  const Size size = room.level.size();
  // Away from the edges, where most boxes would be stuck from the start.

  for (int boxes = room.between(1, 4), tries = 0; boxes > 0 && tries < 40; ++tries) {
    const Cell cell{room.between(1, size.width - 2), room.between(1, size.height - 2)};
    if (room.level.board.at(cell).size() > 1) continue;
    room.level.board.add(cell, pieces::box());
    room.place_apart(pieces::exit());
    --boxes;
  }
  room.place_apart((room.one_in(8) ? pieces::agent().remove("collidable") : pieces::agent()).named("hero"));
  for (int twists = room.between(-1, 2); twists > 0; --twists) add_twist(room, twists);
  return room.level;
}

Level random_errand(std::uint32_t seed) {
  Strewing room = walled_room(seed, 4, 9);
  room.level.objective.name = room.among({"default", "default", "collect", "exit"});
  EntitySpec hero = (room.one_in(8) ? prefab("strong_agent") : pieces::agent()).named("hero");
  if (room.one_in(6)) hero.affect(any_effect(room).remove("collectible"));
  drop(room, hero);
  drop(room, pieces::exit());
  for (int items = room.between(0, 7); items > 0; --items) drop(room, pieces::core());
  for (int effects = room.between(-1, 2); effects > 0; --effects) drop(room, any_effect(room));
  if (room.one_in(4)) drop(room, pieces::box());
  if (room.one_in(6)) drop(room, pieces::chaser("hero", pieces::Chase::path));
  for (int twists = room.between(0, 3); twists > 0; --twists) add_twist(room, twists);
  return room.level;
}

}  // namespace gridwright::testing
