#include "tests/support/machine_levels.hpp"

#include <array>
#include <cmath>
#include <functional>

#include "engine/level/pieces.hpp"
#include "engine/mechanisms/random.hpp"

namespace gridwright::testing {
namespace {

/// Calls `place(level, corner, channel)` for each of `count` square plots.
Level plots(int count, int plot_side, const std::function<void(Level&, Cell, const std::string&)>& place) {
  const int across = static_cast<int>(std::ceil(std::sqrt(count)));
  Level level = make_level({across * plot_side + 2, across * plot_side + 2});
  level.objective.name = "exit";
  level.board.add({0, 0}, pieces::agent().named("hero"));
  level.board.add({level.size().width - 1, 0}, pieces::exit());
  for (int i = 0; i < count; ++i)
    place(level, {i % across * plot_side, 2 + i / across * plot_side}, "c" + std::to_string(i));
  return level;
}

void add_shuttle(Level& level, Cell top) {
  level.board.add(top, EntitySpec::of("conveyor").set("conveyor", "facing", "down"));
  level.board.add(top + kDown, EntitySpec::of("conveyor").set("conveyor", "facing", "up"));
  level.board.add(top, pieces::box());
}

}  // namespace

Level toggling_plates(int count) {
  return plots(count, 4, [](Level& level, Cell corner, const std::string& channel) {
    level.board.add(corner, EntitySpec::of("plate").set("source", "channel", channel));
    level.board.add(corner + Offset{2, 0}, EntitySpec::of("gate").set("powered", "channel", channel));
    add_shuttle(level, corner);
  });
}

Level gates_on_one_channel(int count) {
  Level level = plots(count, 2, [](Level& made, Cell corner, const std::string& /*channel*/) {
    made.board.add(corner, EntitySpec::of("gate"));
  });
  level.board.add({1, 0}, EntitySpec::of("plate"));
  return level;
}

Level chasing_guards(int count) {
  return plots(count, 20, [](Level& level, Cell corner, const std::string& /*channel*/) {
    level.board.add(
        corner + Offset{15, 15},
        EntitySpec::of("guard").set("guard", "behaviour", "chase").set("damage", "amount", 0).remove("lethal_damage"));
  });
}

Level chasing_monsters(int count) {
  Level level = plots(count, 20, [](Level& made, Cell corner, const std::string& /*channel*/) {
    made.board.add(corner + Offset{15, 15}, pieces::chaser("hero", pieces::Chase::path, 0));
  });
  for (int x = 0; x + 1 < level.size().width; ++x) level.board.add({x, 1}, pieces::wall());
  return level;
}

Level flickering_lasers(int count) {
  return plots(count, 5, [](Level& level, Cell corner, const std::string& channel) {
    level.board.add(corner, EntitySpec::of("laser"));
    level.board.add(corner + Offset{3, 0}, EntitySpec::of("receiver").set("source", "channel", channel));
    add_shuttle(level, corner + Offset{2, 0});
  });
}

Level crowded_machines(std::uint32_t seed) {
  constexpr std::array kKinds{"plate",    "plate",    "gate",    "gate",  "box",      "box",
                              "conveyor", "conveyor", "switch",  "laser", "receiver", "mirror",
                              "wire",     "crate",    "trigger", "bomb",  "turret"};
  constexpr std::array kFacings{"up", "down", "left", "right"};
  constexpr std::array kWhens{"agent", "body", "gone", "at_most"};
  constexpr std::uint32_t kPieces = 60;
  Mulberry32 random(seed);
  const auto any_of = [&](const auto& names) {
    return names.at(random.below(static_cast<std::uint32_t>(names.size())));
  };
  const auto any_id = [&] { return "e" + std::to_string(random.below(kPieces)); };
  Level level = make_level({10, 9});
  level.objective.name = "exit";
  level.board.add({5, 4}, pieces::agent(500).set("counter", "amount", 50).set("counter", "move_cost", 1));
  for (std::uint32_t i = 0; i < kPieces; ++i) {
    const std::string kind = any_of(kKinds);
    const std::string channel = any_of(std::array{"a", "b", "c"});
    EntitySpec spec = EntitySpec::of(kind).named("e" + std::to_string(i));
    if (kind == "plate" || kind == "switch" || kind == "receiver") spec.set("source", "channel", channel);
    if (kind == "laser" || kind == "conveyor" || kind == "turret") spec.set(kind, "facing", any_of(kFacings));
    if (kind == "gate" || random.below(6) == 0) spec.set("powered", "channel", channel);
    if (random.below(8) == 0) spec.add("pushable");
    if (kind == "trigger") {
      spec.set(kind, "when", any_of(kWhens));
      spec.set(kind, "watched", any_id());
      spec.set(kind, "remove", any_id());
      spec.set(kind, "amount", 47).set(kind, "spawn", any_of(std::array{"box", "laser", "wire"}));
      spec.set(kind, "spawn_offset", Value::list({1, 0}));
    }
    level.board.add(level.size().cell(random.below(level.size().area())), spec);
  }
  return level;
}

}  // namespace gridwright::testing
