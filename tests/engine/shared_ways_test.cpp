#include "engine/pieces/guards/shared_ways.hpp"

#include <gmock/gmock.h>

#include "engine/level/pieces.hpp"
#include "engine/mechanisms/random.hpp"
#include "engine/pieces/guards/guard_planning.hpp"
#include "tests/support/boards.hpp"

namespace gridwright::testing {
namespace {

constexpr std::array kFacings{"up", "down", "left", "right"};

/// Walls, one-way cells and the hero, strewn by the seed.
Level strewn_maze(Mulberry32& random) {
  Level level = make_level({11, 9});
  level.objective.name = "exit";
  const auto any_cell = [&] { return level.size().cell(random.below(level.size().area())); };
  for (int i = 0; i < 20; ++i) level.board.add(any_cell(), pieces::wall());
  for (const char* facing : kFacings)
    level.board.add(any_cell(), EntitySpec::of("one_way").set("one_way", "facing", facing));
  level.board.add(any_cell(), pieces::agent().named("hero"));
  return level;
}

TEST(SharedWays, ChangeNoGuardsPlan) {
  int steps = 0;
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    Mulberry32 random(seed);
    Level level = strewn_maze(random);
    for (int i = 0; i < 16; ++i) {
      EntitySpec guard = EntitySpec::of("guard").set("guard", "behaviour", "chase");
      level.board.add(level.size().cell(random.below(level.size().area())), i % 3 == 0 ? guard.add("blocking") : guard);
    }
    const State state = play(level);
    SharedWays ways;
    for (const auto [guard, settings, position] : state.world().view<Guard, Position>()) {
      const Offset alone = plan_guard(state, guard, position).step;
      EXPECT_TRUE(plan_guard(state, guard, position, nullptr, &ways).step == alone) << seed;
      steps += alone != Offset{} ? 1 : 0;
    }
  }
  EXPECT_GT(steps, 1000);
}

TEST(SharedWays, ChangeNoChasersStep) {
  int steps = 0;
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    Mulberry32 random(seed);
    const Level maze = strewn_maze(random);
    Level crowded = maze;
    std::vector<Cell> ends;
    for (int i = 0; i < 12; ++i) {
      const Cell cell = maze.size().cell(random.below(maze.size().area()));
      const EntitySpec chaser = pieces::chaser("hero", pieces::Chase::path, 0).named("m" + std::to_string(i));
      crowded.board.add(cell, chaser);
      Level lonely = maze;
      lonely.board.add(cell, chaser);
      const State state = play(lonely, "w");
      ends.push_back(state.world().cell_of(state.find(chaser.id)));
      steps += ends.back() != cell ? 1 : 0;
    }
    const State state = play(crowded, "w");
    for (std::size_t i = 0; i < ends.size(); ++i)
      EXPECT_EQ(state.world().cell_of(state.find("m" + std::to_string(i))), ends[i]) << seed;
  }
  EXPECT_GT(steps, 250);
}

}  // namespace
}  // namespace gridwright::testing
