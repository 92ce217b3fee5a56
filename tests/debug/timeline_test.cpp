#include "engine/debug/compare.hpp"
#include "engine/debug/debugger.hpp"
#include "engine/level/to_state.hpp"
#include "tests/debug/plays.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Timeline, AnotherActionInThePastBranchesAndTheSameOneDoesNot) {
  Timeline timeline = played(corridor("@...E"), "right,right");
  ASSERT_TRUE(timeline.take_back());
  timeline.act(Action::right);
  EXPECT_EQ(timeline.cursor(), (Point{0, 2}));
  timeline.take_back();
  timeline.act(Action::left);
  EXPECT_EQ(timeline.cursor(), (Point{1, 2}));
  timeline.restart();
  EXPECT_FALSE(timeline.take_back());
  timeline.act(Action::right);
  timeline.act(Action::left);
  EXPECT_EQ(timeline.cursor(), (Point{1, 2}));
  EXPECT_EQ(timeline.recording().branches().size(), 2);
  EXPECT_EQ(actions_text(timeline.recording().actions_to({0, 2})), "right,right");
}

TEST(Timeline, StepsThroughASlideOneSubmoveAtATime) {
  Level level = corridor("@..#E");
  level.move.name = "slippery";
  Timeline timeline = played(level, "right");
  timeline.restart();
  std::vector<int> columns;
  while (timeline.step(Heading::forwards, Stride::submove)) columns.push_back(hero_cell(timeline).x);
  EXPECT_THAT(columns, ElementsAre(1, 2, 2));
  timeline.step(Heading::backwards, Stride::submove);
  EXPECT_EQ(timeline.record().runs[timeline.next_system()].phase, Phase::after);
  EXPECT_THAT(cells_touched(timeline.state(), timeline.just_changed()), ElementsAre(Cell{1, 0}, Cell{2, 0}));
}

TEST(Timeline, MarksWhatHappened) {
  const Timeline timeline = played(corridor("@c^1.2E"), "right,pick_up,right,right,right");
  EXPECT_THAT(timeline.recording().marks(0, 100), ElementsAre(0, 0, 1, 2, 4, 8));
  EXPECT_THAT(timeline.recording().marks(0, 2), ElementsAre(1, 14));
}

TEST(Timeline, ASolutionEarnsStarsAndAWhatIfDoesNot) {
  Level level = corridor("@.E");
  level.stars = StarThresholds{2, 3};
  Timeline timeline = played(level, "wait");
  const std::size_t solution = timeline.load(must(parse_actions("right,right,left")), "solution");
  timeline.go_to({solution, 99});
  EXPECT_EQ(timeline.cursor().turn, 2);
  EXPECT_EQ(timeline.stars(), 3);
  EXPECT_FALSE(timeline.act(Action::left));

  timeline.restart();
  must(timeline.what_if({hero_probe(timeline, "position", "x"), 1}));
  timeline.act(Action::right);
  EXPECT_EQ(timeline.state().status(), GameStatus::won);
  EXPECT_EQ(timeline.stars(), std::nullopt);
  timeline.take_back();
  timeline.take_back();
  EXPECT_FALSE(timeline.is_what_if());
}

TEST(WhatIf, EditsSceneryOnItsOwnBranchOnly) {
  Timeline timeline = played(corridor("@.^#E"), "right");
  const Entity spike = timeline.state().entities_at({2, 0}).back();
  const Entity wall = timeline.state().entities_at({3, 0}).back();
  ASSERT_TRUE(spike.is_scenery());
  must(timeline.what_if({{spike, "damage", "amount"}, 1}));
  must(timeline.what_if({{wall, "position", "x"}, 0}));
  EXPECT_EQ(timeline.recording().branches().size(), 2);
  const std::vector<Difference> differences = compare(timeline.recording(), {0, 1}, timeline.cursor());
  ASSERT_EQ(differences.size(), 2);
  EXPECT_EQ(differences[0].before + " " + differences[0].after, "3 1");
  EXPECT_EQ(differences[1].cell_after, (Cell{0, 0}));
  for (int i = 0; i < 3; ++i) timeline.act(Action::right);
  EXPECT_EQ(timeline.state().status(), GameStatus::won);
  EXPECT_TRUE(snapshot(must(to_state(timeline.to_level(), standard_catalog())))["\"hero\" health"]["health"] ==
              Value(4));
  EXPECT_FALSE(timeline.recording().state_at({0, 1}).world().any_at<Blocking>({0, 0}));
}

TEST(WhatIf, ABadEditSaysWhyAndLeavesNoBranch) {
  Timeline timeline = played(corridor("@1.2E"));
  const auto refusal = [&](const Probe& probe, const Value& value) {
    return timeline.what_if({probe, value}).error().message;
  };
  EXPECT_THAT(refusal(hero_probe(timeline, "position", "x"), 5), HasSubstr("on the 5 x 1 board"));
  EXPECT_THAT(refusal(hero_probe(timeline, "health", "health"), -1), HasSubstr("from 0"));
  EXPECT_THAT(refusal(hero_probe(timeline, "damage", "amount"), 1), HasSubstr("hero has no damage"));
  EXPECT_THAT(refusal({timeline.state().find("in"), "portal", "pair"}, "nowhere"), HasSubstr("no entity"));
  EXPECT_THAT(refusal({{}, "health", "health"}, 1), HasSubstr("does not exist"));
  EXPECT_EQ(timeline.recording().branches().size(), 1);
}

TEST(Debugger, ReplaysOnAnEditedLevelAndFindsTheFirstDifference) {
  Debugger debugger(played(corridor("..@.$..E"), "right,right,right"));
  debugger.watch(hero_probe(debugger.timeline(), "position", "x"));
  EXPECT_EQ(must(debugger.change_level(corridor("kc@.$..E"))).first_difference, std::nullopt);
  EXPECT_EQ(must(debugger.change_level(corridor("kc@.$.#E"))).first_difference, 3);
  EXPECT_EQ(debugger.watches().at(0).value().integer(), 4);

  EXPECT_EQ(must(debugger.change_level(corridor("..@E$..."))).first_difference, 1);
  EXPECT_EQ(debugger.why().blocked.at(0).text, "the game was already over");
  must(debugger.change_level(corridor("..@.$..E")));
  EXPECT_FALSE(debugger.change_level(corridor("..@1...E")));
  EXPECT_EQ(hero_cell(debugger.timeline()), (Cell{5, 0}));
}

TEST(Debugger, PlaysAtItsSpeedUntilABreakpoint) {
  Debugger debugger(played(corridor("@....^.E"), "right,right,right,right,right,right"));
  debugger.timeline().restart();
  debugger.breakpoints().push_back({.probe = {{}, "health"}});
  debugger.set_playing(true);
  for (int frame = 0; frame < 36; ++frame) debugger.advance(1.0 / 60);
  EXPECT_EQ(debugger.timeline().cursor().turn, 3);
  for (int frame = 0; frame < 600; ++frame) debugger.advance(1.0 / 60);
  ASSERT_TRUE(debugger.hit());
  EXPECT_EQ(debugger.timeline().cursor().turn, 5);
  debugger.set_playing(true);
  for (int frame = 0; frame < 600; ++frame) debugger.advance(1.0 / 60);
  EXPECT_TRUE(debugger.timeline().is_at_end());
  EXPECT_FALSE(debugger.is_playing());
}

}  // namespace
}  // namespace gridwright::testing
