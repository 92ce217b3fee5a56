// Rules with each family of built-in pieces, in both directions.

#include <gmock/gmock.h>

#include "engine/level/from_state.hpp"
#include "engine/level/pieces.hpp"
#include "engine/level/traits.hpp"
#include "tests/language/games.hpp"

namespace gridwright::testing {
namespace {

constexpr const char* kPullRocks = "[ < agent | rock ] -> [ < agent | < rock ]";
constexpr const char* kKickRocks = "[ > agent | rock ] -> [ agent | > rock ]";
constexpr const char* kCarryRocks = "[ > agent | rock | ] -> [ agent | | rock ]";
/// Makes a rock on the cell that the others move one to.
constexpr const char* kMakeRocks = "[ > agent | gem | ] -> [ agent | | rock ]";

/// A rock comes onto the third cell of the first row by an intent, by a rule and by being made. The row is given from
/// that cell on.
std::vector<State> arrivals(const std::string& row, const Symbols& more = {}) {
  return {play(game({"@r" + row}, {kKickRocks}, more), "r"), play(game({"@r" + row}, {kCarryRocks}, more), "r"),
          play(game({"@o" + row}, {kMakeRocks}, more), "r")};
}

bool is_open(const State& state, Cell cell) { return !state.world().any_at<Blocking>(cell); }

TEST(Arrivals, PressAPlate) {
  for (const State& state : arrivals("_H")) EXPECT_TRUE(is_open(state, {3, 0}));
}

TEST(Arrivals, FlipASwitch) {
  for (const State& state : arrivals("xH", {{'x', {EntitySpec::of("switch")}}})) EXPECT_TRUE(is_open(state, {3, 0}));
}

TEST(Arrivals, SlideOnIce) {
  const std::vector<State> states = arrivals("ii..");
  EXPECT_EQ(picture(states[0]), "@.iir.");
  EXPECT_EQ(picture(states[1]), "@.iir.");
  EXPECT_EQ(picture(states[2]), "@.ri..") << "a made piece has no direction to go on in";
  EXPECT_EQ(after(game({"@oii.."}, {"[ > agent | gem ] -> [ agent | > rock ]"}), "r"), "@.iir.");
}

TEST(Arrivals, GoThroughAPortal) {
  for (const State& state : arrivals("1#2")) EXPECT_EQ(picture(state), "@..#r");
}

TEST(Arrivals, FallIntoAPit) {
  for (const State& state : arrivals("O")) EXPECT_THAT(picture(state), ::testing::Not(::testing::HasSubstr("r")));
}

TEST(Arrivals, AreThrownByALauncher) {
  for (const State& state : arrivals("x#..", {{'x', {EntitySpec::of("launcher")}}}))
    EXPECT_EQ(picture(state), "@..#.r");
}

TEST(Arrivals, SetOffATrigger) {
  const Symbols trigger{
      {'x', {EntitySpec::of("trigger").set("trigger", "when", "body").set("trigger", "message", "Hi")}}};
  for (const State& state : arrivals("x", trigger)) EXPECT_THAT(read_out(state).messages, ::testing::ElementsAre("Hi"));
}

TEST(Pulling, ARockPressesAPlateAndLeavesIt) {
  const Level level = game({"rx..H"}, {kPullRocks}, {{'x', {EntitySpec::of("plate"), EntitySpec::of("agent")}}});
  EXPECT_TRUE(is_open(play(level, "r"), {4, 0}));
  EXPECT_FALSE(is_open(play(level, "rr"), {4, 0}));
}

TEST(Pulling, ARockSlidesOnIceAndGoesThroughAPortal) {
  Level sliding = game({"rx.."}, {kPullRocks}, {{'x', {EntitySpec::of("ice"), EntitySpec::of("agent")}}});
  sliding.board.add({2, 0}, EntitySpec::of("ice"));
  EXPECT_EQ(after(sliding, "r"), ".ir@");
  Level sending = game({"r1.#2"}, {kPullRocks});
  sending.board.add({1, 0}, EntitySpec::of("agent"));
  EXPECT_EQ(after(sending, "r"), "..@#r");
}

TEST(BuiltIn, WhatIsNotCollidableIgnoresAPortal) {
  EXPECT_EQ(after(game({"@o1#2"}, {"[ gem ] -> [ right gem ]"}), "w"), "@.o#.");
}

TEST(BuiltIn, ConsequencesSettleAfterLateRules) {
  EXPECT_TRUE(is_open(play(game({"@_H"}, {"late [ plate ] -> [ plate rock ]"}), "w"), {2, 0}));
  EXPECT_EQ(after(game({"@rii.."}, {"late right [ agent | rock | ] -> [ agent | | rock ]"}), "w"), "@.iir.");
}

TEST(BuiltIn, LateRulesSeeWhereASlideEnded) {
  EXPECT_EQ(after(game({"@ii."}, {"late [ agent ] -> [ agent mark ]", "late [ mark no agent ] -> [ gem ]"}), "r"),
            ".ii@");
}

TEST(BuiltIn, AnAgentThatARuleMovesIsHurtAndSent) {
  const Lines leap{"[ > agent | wall | ] -> [ | wall | agent ]"};
  EXPECT_EQ(agent_health(play(game({"@#^"}, leap), "r")), 2);
  EXPECT_EQ(after(game({"@#1#2"}, leap), "r"), ".#.#@");
}

TEST(BuiltIn, AMadeHazardHurtsAndAMadeWallBlocks) {
  EXPECT_EQ(agent_health(play(game({"@o"}, {"[ gem ] -> [ spike ]"}), "r")), 2);
  EXPECT_EQ(after(game({"@o"}, {"[ gem ] -> [ wall ]"}), "r"), "@#");
  EXPECT_EQ(after(game({"@#"}, {"[ > agent | wall ] -> [ > agent | ]"}), "r"), ".@");
}

TEST(BuiltIn, AHazardHurtsOnceATurnWhateverTheRounds) {
  const Level level = game({"@^...", "r...."}, {"right [ stationary rock | ] -> [ > rock | ] again"});
  EXPECT_EQ(agent_health(play(level, "r")), 2);
}

TEST(BuiltIn, AMadeKeyOpensADoorAndAMadeBoxIsPushed) {
  EXPECT_EQ(after(game({"@oD."}, {"[ gem ] -> [ key ]"}), "rpkrr"), "..D@");
  EXPECT_EQ(after(game({"@o."}, {"[ gem ] -> [ box ]"}), "r"), ".@$");
}

TEST(BuiltIn, MadeMachinesRun) {
  const Symbols rock_on_gem{{'x', {EntitySpec::of("gem"), EntitySpec::of("box")}}};
  EXPECT_EQ(after(game({"@x."}, {"[ gem ] -> [ conveyor ]"}, rock_on_gem), "w"), "@.$");
  EXPECT_EQ(play(game({"o.@"}, {"[ gem ] -> [ laser ]"}), "w").status(), GameStatus::lost);
  EXPECT_EQ(play(game({"o.@"}, {"[ gem ] -> [ turret ]"}), "www").status(), GameStatus::lost);
  EXPECT_EQ(play(game({"o.@"}, {"[ gem ] -> [ guard ]"}), "www").status(), GameStatus::lost);
}

TEST(BuiltIn, AMovedBombIsLit) {
  const Symbols bomb{{'x', {EntitySpec::of("bomb")}}};
  EXPECT_EQ(after(game({"@x.."}, {"[ agent | bomb ] -> [ agent | > bomb ]", "late [ lit ] -> [ gem ]"}, bomb), "w"),
            "@.o.");
}

TEST(BuiltIn, AMovedRockCutsABeam) {
  const Symbols beam{{'x', {EntitySpec::of("laser")}}, {'y', {EntitySpec::of("receiver")}}};
  const Level level = game({".@H", ".r.", "x.y"}, {kKickRocks}, beam);
  EXPECT_TRUE(is_open(play(level, "w"), {2, 0}));
  EXPECT_FALSE(is_open(play(level, "d"), {2, 0}));
}

TEST(BuiltIn, RulesReadAGate) {
  const Level level = game({"@_Ho"}, {"late [ gate no blocking | gem ] -> [ gate | mark ]"});
  EXPECT_EQ(after(level, "w"), "@_Ho");
  EXPECT_EQ(after(level, "r"), ".@Hm");
  EXPECT_EQ(play(game({"@_H"}, {"win some gate{powered.on = true}"}), "r").status(), GameStatus::won);
}

TEST(BuiltIn, RulesReadHealthAndACounter) {
  const Level hurting = game({"@^o"}, {"late [ agent{health.health < 5} ] [ gem ] -> [ agent ] [ mark ]"});
  EXPECT_EQ(after(hurting, "w"), "@^o");
  EXPECT_EQ(after(hurting, "r"), ".@m");
  const Level tiring = game({"@..x"}, {"lose some counter{counter.amount <= 8}"}, {{'x', {EntitySpec::of("energy")}}});
  EXPECT_EQ(play(tiring, "r").status(), GameStatus::playing);
  EXPECT_EQ(play(tiring, "rr").status(), GameStatus::lost);
}

TEST(BuiltIn, RulesSeeWhatMachinesMakeAndDestroy) {
  const Symbols machines{{'x', {EntitySpec::of("turret")}},
                         {'y', {EntitySpec::of("trigger").set("trigger", "spawn", "gem")}}};
  EXPECT_EQ(play(game({"x...", "@..."}, {"win some shot"}, machines), "w").status(), GameStatus::won);
  EXPECT_EQ(after(game({"@y."}, {"late [ gem ] -> [ mark ]"}, machines), "rr"), ".m@");
  EXPECT_EQ(play(game({"@$O"}, {"win no pit"}), "r").status(), GameStatus::won);
  EXPECT_EQ(play(game({"@k"}, {"win no key"}), "rp").status(), GameStatus::won);
}

TEST(BuiltIn, RulesSetTheFieldsOfMachines) {
  const Symbols machines{{'x', {EntitySpec::of("conveyor"), EntitySpec::of("box")}}, {'y', {EntitySpec::of("switch")}}};
  EXPECT_EQ(after(game({"@.x."}, {"[ conveyor ] -> [ conveyor{conveyor.facing = left} ]"}, machines), "w"), "@$..");
  EXPECT_TRUE(is_open(play(game({"@yH"}, {"[ switch ] -> [ switch{source.on = true} ]"}, machines), "w"), {2, 0}));
}

TEST(BuiltIn, ARemovedBoxCountsAsDestroyed) {
  Level level = game({"@$*"}, {"[ agent | box ] -> [ agent | ]"});
  level.objective.name = "push";
  EXPECT_EQ(play(level, "w").status(), GameStatus::won);
  level.board.add({0, 0}, EntitySpec::of("exit"));
  EXPECT_EQ(play(level, "w").status(), GameStatus::playing) << "with a box lost, every exit must be covered";
}

TEST(BuiltIn, RemovingSomethingRequiredEndsAllHope) {
  const Level level = game({"C@E"}, {"[ wait agent | core ] -> [ agent | ]"});
  EXPECT_EQ(play(level, "lprr").status(), GameStatus::won);
  EXPECT_EQ(play(level, "wr").status(), GameStatus::playing);
}

TEST(BuiltIn, ATriggerSeesThatARuleRemovedWhatItWatches) {
  const Symbols watching{{'o', {EntitySpec::of("gem").named("gem")}},
                         {'x',
                          {EntitySpec::of("trigger")
                               .set("trigger", "when", "gone")
                               .set("trigger", "watched", "gem")
                               .set("trigger", "spawn", "rock")}}};
  EXPECT_EQ(after(game({"@ox"}, {"late [ agent gem ] -> [ agent ]"}, watching), "r"), ".@r");
}

TEST(BuiltIn, ATwinStillCopiesTheAgent) {
  const State state = play(game({"r@.", ".x."}, {kPullRocks}, {{'x', {EntitySpec::of("twin")}}}), "r");
  EXPECT_EQ(picture(state), ".r@/...");
  EXPECT_EQ(kinds_at(state, {2, 1}), "twin");
}

}  // namespace
}  // namespace gridwright::testing
