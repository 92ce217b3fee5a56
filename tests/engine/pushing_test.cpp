// A plain level is played by `push` and `movement`, for speed, and any other by `shove` and `stride`.

#include <gmock/gmock.h>

#include "engine/formats/level_json.hpp"
#include "engine/rules/turn.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::testing {
namespace {

std::vector<std::string> submove_systems(const State& state) {
  std::vector<std::string> names;
  for (const System& system : state.lifecycle().systems(Phase::submove)) names.push_back(system.name);
  return names;
}

/// The general systems, in levels that have nothing to call for them.
Catalog with_general_systems() {
  Catalog catalog = standard_catalog();
  for (const std::string name : {"shove", "stride"}) {
    System always = *catalog.rules.find_system(name);
    always.name = "always_" + name;
    always.needs.clear();
    catalog.rules.add_system(always);
    catalog.rules.place_after(Phase::submove, name, {always.name});
  }
  return catalog;
}

TEST(Pushing, ThePlainAndTheGeneralSystemsAgree) {
  const Catalog general = with_general_systems();
  int pushes = 0;
  for (std::uint32_t seed = 0; seed < 1500; ++seed) {
    Level level = seed % 3 == 0 ? mixed_level(seed) : random_level(seed);
    Mulberry32 random(seed);
    for (int i = 0; i < 3; ++i)
      level.board.add(level.size().cell(random.below(level.size().area())), EntitySpec::of("box"));
    State plain = play(level);
    if (std::ranges::count(submove_systems(plain), "push") == 0 ||
        std::ranges::count(submove_systems(plain), "movement") == 0)
      continue;
    State other = play(level, "", general);
    ASSERT_THAT(submove_systems(other), ::testing::Not(::testing::Contains("push")));
    std::vector<Action> played;
    while (played.size() < 25 && plain.status() == GameStatus::playing) {
      Journal journal;
      plain.world().attach(&journal);
      step(plain, played.emplace_back(random_action(random)));
      plain.world().attach(nullptr);
      pushes += std::ranges::count(journal.changes(), Symbol("push"), &Change::system) > 0 ? 1 : 0;
      step(other, played.back());
      ASSERT_EQ(describe_state(plain), describe_state(other)) << actions_text(played) << write_level(level);
    }
  }
  EXPECT_GT(pushes, 200);
}

}  // namespace
}  // namespace gridwright::testing
