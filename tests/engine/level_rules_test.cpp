// Systems and objectives that carry data, and that one level brings.

#include <gmock/gmock.h>

#include "engine/level/from_state.hpp"
#include "engine/level/validate.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/solver.hpp"
#include "tests/support/boards.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A level named "corner" is won in its bottom right corner, and each step in it scores its width.
void add_corner(const Level& level, Ruleset& rules) {
  if (level.name != "corner") return;
  const Cell corner{level.size().width - 1, level.size().height - 1};
  rules.add_objective(
      {.name = "corner",
       .help = "",
       .reads = {.declared = true},
       .holds_with_data = [corner](const State& state) { return state.world().cell_of(state.agent()) == corner; },
       .lacks_with_data =
           [corner](const State& /*state*/, std::vector<Lack>& lacks) {
             lacks.push_back({{}, "column " + std::to_string(corner.x)});
           }});
  rules.add_system({.name = "wage",
                    .help = "",
                    .promises = {.contained = true, .settled = true, .forgetful = true, .score_only = true},
                    .run_with_data = [wage = level.size().width](Turn& turn) { turn.add_score(wage); }});
  rules.place_last(Phase::submove, {"wage"});
}

Catalog catalog_with(const std::function<void(const Level&, Ruleset&)>& add) {
  Catalog catalog = standard_catalog();
  catalog.level_rules.push_back(add);
  return catalog;
}

TEST(LevelRules, ALevelBringsASystemAndAnObjectiveThatOthersLack) {
  const Catalog catalog = catalog_with(add_corner);
  Level level = board({"@..", "..."});
  level.objective.name = "corner";
  EXPECT_THAT(problem_lines(validate(level, catalog), Severity::error), ElementsAre(HasSubstr("corner")));

  level.name = "corner";
  const State state = play(level, "rr", catalog);
  EXPECT_EQ(state.score(), 2 * 3 - 2);
  EXPECT_EQ(state.setup().objective.lacks_in(state).at(0).text, "column 2");
  EXPECT_EQ(play(level, "rrd", catalog).status(), GameStatus::won);
  EXPECT_EQ(solve(play(level, "", catalog)).minimum(), 3);
}

/// What has the level's own component `brittle` falls once the agent is beside it.
void add_collapse(const Level& /*level*/, Ruleset& rules) {
  const Schema* brittle = rules.find_component("brittle");
  rules.set_promises(*brittle, {});
  const auto watch = [brittle](Turn& turn) {
    for (const Entity wall : turn.world().entities_with(brittle->id)) {
      if (turn.world().cell_of(wall) == *turn.agent_position() + kRight) turn.wake({wall, turn.world().cell_of(wall)});
    }
  };
  rules.add_system({.name = "collapse",
                    .help = "",
                    .needs = {brittle},
                    .promises = {.contained = true},
                    .run_with_data = [](Turn& turn) { turn.world().destroy(turn.consequence().subject); },
                    .watch_with_data = watch});
  rules.place_last(Phase::settle, {"collapse"});
}

TEST(LevelRules, APromiseWithdrawnForALevelKeepsOnlyThosePiecesOutOfTheScenery) {
  Level level = board({"@.BE#"}, {{'B', {EntitySpec::of("wall").add("brittle")}}});
  level.components = Value::object({{"brittle", Value::object()}});
  EXPECT_TRUE(play(level).entities_at({2, 0}).back().is_scenery());
  EXPECT_EQ(solve(play(level)).verdict, Verdict::unsolvable);

  // The state outlives the catalog.
  const State start = play(level, "", catalog_with(add_collapse));
  EXPECT_FALSE(start.entities_at({2, 0}).back().is_scenery());
  EXPECT_TRUE(start.entities_at({4, 0}).back().is_scenery());
  EXPECT_EQ(solve(start).minimum(), 3);
}

TEST(LevelRules, ASystemsPromisesCanBeReplacedForALevel) {
  const Catalog doubting =
      catalog_with([](const Level& /*level*/, Ruleset& rules) { rules.set_promises("movement", {}); });
  EXPECT_FALSE(play(board({"@E#"}), "", doubting).entities_at({2, 0}).back().is_scenery());
}

}  // namespace
}  // namespace gridwright::testing
