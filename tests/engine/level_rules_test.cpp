// Systems and objectives that carry data, and that one level brings.

#include <gmock/gmock.h>

#include "engine/debug/rerun.hpp"
#include "engine/debug/trace.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/validate.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/search_space.hpp"
#include "engine/solver/solver.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/own_actions.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A level with the seed 1 can be won in its bottom right corner, and each step in it scores its width.
void add_corner(const Level& level, Ruleset& rules) {
  EXPECT_EQ(level.name, "");
  if (level.seed != 1) return;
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

  level.seed = 1;
  level.name = "Not for rules to read";
  const State state = play(level, "rr", catalog);
  EXPECT_EQ(state.score(), 2 * 3 - 2);
  EXPECT_EQ(state.setup().objective.lacks_in(state).at(0).text, "column 2");
  EXPECT_EQ(play(level, "rrd", catalog).status(), GameStatus::won);
  EXPECT_EQ(solve(play(level, "", catalog)).minimum(), 3);
  EXPECT_TRUE(check_system(*Recording::of(level, catalog), "wage"));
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

TEST(LevelRules, BoxesThatAnObjectiveTellsApartByTheLevelsOwnComponentAreNotInterchangeable) {
  const Catalog catalog = catalog_with([](const Level& /*level*/, Ruleset& rules) {
    const Schema* gem = rules.find_component("gem");
    rules.add_objective({.name = "gem",
                         .help = "",
                         .reads = {.declared = true, .components = {gem}},
                         .holds_with_data = [gem](const State& state) {
                           const Entity box = state.world().entities_with(gem->id).front();
                           return piece_of(state, box).find(*gem) != nullptr &&
                                  state.world().any_at<Exit>(state.world().cell_of(box));
                         }});
  });
  Level level = board({".@...", ".G.$.", ".....", ".E..."}, {{'G', {EntitySpec::of("box").add("gem")}}});
  level.components = Value::object({{"gem", Value::object()}});
  level.objective.name = "gem";
  EXPECT_THAT(narrow(play(level, "", catalog)).interchangeable, ::testing::IsEmpty());
  EXPECT_EQ(solve(play(level, "", catalog)).minimum(), 2);
}

TEST(LevelRules, APlayCarriedToAnEditedLevelWaitsWhereItsActionIsGone) {
  const Catalog catalog = chanting_catalog(1, true);
  Recording old = *Recording::of(curtained({"@..|E"}), catalog);
  for (const char* name : {"shrug", "chant"}) old.append(0, *old.start().actions().parse(name));
  const Rerun carried = *rerun(old, board({"@...E"}), 0);
  EXPECT_EQ(carried.recording.start().actions().text(carried.recording.branch(0).actions), "shrug,wait");
  EXPECT_EQ(carried.actions_dropped, 1U);
}

TEST(LevelRules, ASystemsPromisesCanBeReplacedForALevel) {
  const Catalog doubting =
      catalog_with([](const Level& /*level*/, Ruleset& rules) { rules.set_promises("movement", {}); });
  EXPECT_FALSE(play(board({"@E#"}), "", doubting).entities_at({2, 0}).back().is_scenery());
}

}  // namespace
}  // namespace gridwright::testing
