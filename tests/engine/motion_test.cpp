#include <gmock/gmock.h>

#include "engine/level/looks.hpp"
#include "engine/level/pieces.hpp"
#include "engine/level/validate.hpp"
#include "engine/pieces/motion/ground.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/solver.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using enum GameStatus;

EntitySpec facing(const char* piece, const char* way) { return EntitySpec::of(piece).set(piece, "facing", way); }
EntitySpec twin(const char* mirror, int priority = 1) {
  return EntitySpec::of("twin").set("twin", "mirror", mirror).set("twin", "priority", priority);
}
EntitySpec passing_grates(EntitySpec spec) { return spec.set("collision", "from", 2); }

/// A board whose rows are separated by slashes, with these symbols as well as the usual ones.
Level scene(std::string_view text, Symbols more = {}) {
  const EntitySpec ice = EntitySpec::of("ice");
  more.insert({{'S', {EntitySpec::of("strong_agent")}},
               {'W', {EntitySpec::of("wraith")}},
               {'+', {EntitySpec::of("grate")}},
               {'X', {EntitySpec::of("crate")}},
               {'T', {twin("none")}},
               {'M', {twin("left_right")}},
               {'i', {ice}},
               {'I', {ice, pieces::box()}},
               {'o', {EntitySpec::of("pit")}},
               {':', {EntitySpec::of("crumbling_floor")}},
               {'}', {facing("one_way", "right")}},
               {'{', {facing("one_way", "left")}},
               {'L', {facing("launcher", "right")}},
               {'J', {facing("launcher", "left")}},
               {'>', {facing("conveyor", "right")}},
               {'<', {facing("conveyor", "left")}},
               {'R', {facing("conveyor", "right"), pieces::box()}},
               {'Q', {facing("conveyor", "left"), pieces::box()}},
               {'m', {pieces::patrol({}, 1)}}});
  std::vector<std::string> rows(1);
  for (const char symbol : text) {
    if (symbol == '/') {
      rows.emplace_back();
    } else {
      rows.back() += symbol;
    }
  }
  return board(rows, more);
}

char symbol_at(const World& world, Cell cell) {
  char symbol = world.any_at<Pit>(cell) ? 'o' : '.';
  each_body_at(world, cell, [&](Entity body) {
    if (body.is_scenery()) return;
    symbol = world.has<Twin>(body) ? 'T' : 'm';
    if (world.has<Pushable>(body)) symbol = world.has<Footprint>(body) ? 'X' : '$';
    if (world.has<Agent>(body)) symbol = '@';
  });
  return symbol;
}

/// Shows only pits and what moves: @ the agent, T a twin, $ a box, X a crate, m anything else.
std::string after(const Level& level, std::string_view letters) {
  const State state = play(level, letters);
  std::string text;
  for (Cell cell; cell.y < level.size().height; ++cell.y) {
    if (cell.y > 0) text += '/';
    for (cell.x = 0; cell.x < level.size().width; ++cell.x) text += symbol_at(state.world(), cell);
  }
  return text;
}
std::string after(std::string_view text, std::string_view letters, Symbols more = {}) {
  return after(scene(text, std::move(more)), letters);
}

Level with_move(const char* move, Level level) {
  level.move.name = move;
  return level;
}

TEST(Rows, MoveUpToThePushersStrength) {
  EXPECT_EQ(after("S$$..", "r"), ".@$$.");
  EXPECT_EQ(after("S$.$.$.", "rrrr"), "..@$$$.");
  EXPECT_EQ(after("S$$#.", "r"), "@$$..");
  EXPECT_EQ(after("S$$^.", "r"), "@$$..");
  EXPECT_EQ(after("@$.", "r", {{'@', {pieces::agent().set("strength", "boxes", 0)}}}), "@$.");
}

TEST(Rows, WrapRoundButNotOntoThePusher) {
  EXPECT_EQ(after(with_move("wrap", scene("$.S$")), "r"), "$$.@");
  EXPECT_EQ(after(with_move("wrap", scene("$S$")), "r"), "$@$");
}

TEST(Masks, LetAWraithPassWhatStopsABox) {
  EXPECT_EQ(after("W+.#.", "rrrr"), "..@..");
  EXPECT_EQ(after("@+.", "r"), "@..");
  EXPECT_EQ(after("W$+.", "r"), "@$..");
  EXPECT_EQ(after("@x+.", "rr", {{'x', {passing_grates(pieces::box())}}}), ".@$.");
  EXPECT_EQ(after("Wx.", "rr", {{'x', {pieces::box().set("collision", "into", 1)}}}), ".$@");
}

TEST(Masks, HoldForPatrolsChasersPadsAndPortals) {
  EXPECT_EQ(after("m+.@", "ww"), "m..@");
  EXPECT_EQ(after("x+.@", "ww", {{'x', {passing_grates(pieces::patrol())}}}), "..m@");
  EXPECT_EQ(after("x+.@", "ww", {{'x', {pieces::chaser("hero")}}}), "m..@");
  EXPECT_EQ(after("x+.@", "ww", {{'x', {passing_grates(pieces::chaser("hero"))}}}), "..m@");
  const Symbols more{{'p', {pieces::bounce_pad(3)}}, {'2', {pieces::portal().named("two"), EntitySpec::of("grate")}}};
  EXPECT_EQ(after("Wp+.#", "r", more), "...@.");
  EXPECT_EQ(after("@p+.#", "r", more), ".@...");
  EXPECT_EQ(after("W1.2", "r", more), "...@");
  EXPECT_EQ(after("@1.2", "r", more), ".@..");
}

TEST(Masks, HoldForMoveFunctions) {
  EXPECT_EQ(after(with_move("slippery", scene("W.+.#")), "r"), "...@.");
  EXPECT_EQ(after(with_move("slippery", scene("@.+.#")), "r"), ".@...");
  EXPECT_EQ(after(with_move("gravity", scene("W./#+/#.")), "r"), "../../.@");
  EXPECT_EQ(after(with_move("gravity", scene("@./#+/#.")), "r"), ".@/../..");
}

TEST(Masks, AreKnownToTheSolversFilterOfFutileSteps) {
  EXPECT_EQ(solve(play(scene("W.++E"))).minimum(), 4);
  EXPECT_EQ(solve(play(scene("@.##E", {{'@', {pieces::agent().set("collision", "from", 0)}}}))).minimum(), 4);
  EXPECT_EQ(solve(play(scene("@.+.E"))).verdict, Verdict::unsolvable);
}

TEST(Masks, ThatStopEverythingChangeNoOldRule) {
  for (std::uint32_t seed = 1; seed <= 400; ++seed) {
    const Level level = random_level(seed);
    Level refined = level;
    refined.board.add({0, 0}, EntitySpec{}.named("probe").add("collision"));
    State plain = play(level);
    State other = play(refined);
    Mulberry32 random(seed);
    for (int turn = 0; turn < 25; ++turn) {
      const Action action = random_action(random);
      step(plain, action);
      step(other, action);
    }
    std::string seen = describe_state(other);
    const std::size_t probe = seen.rfind('\n', seen.find("\"collision\""));
    seen.erase(probe, seen.find('\n', probe + 1) - probe);
    ASSERT_EQ(seen, describe_state(plain)) << "seed " << seed;
  }
}

TEST(Crates, ArePushedFromAnyCellAndNeedRoomInAll) {
  EXPECT_EQ(after(".X../@...", "rr"), "..XX/.@XX");
  EXPECT_EQ(after("@X../...#", "r"), "@XX./.XX.");
  EXPECT_EQ(after(".X../...@", "l"), "XX../XX@.");
  EXPECT_EQ(after("SX.$./.....", "r"), ".@XX$/..XX.");
  EXPECT_EQ(after("SX.X../......", "r"), ".@XXXX/..XXXX");
  EXPECT_EQ(after("SX.../...$.", "r"), "@XX../.XX$.");
}

TEST(Crates, BlockAllTheirCells) {
  EXPECT_EQ(after("@.X./m...", "www"), "@.XX/m.XX");
  EXPECT_EQ(after("...X./@$...", "rr"), "...XX/.@$XX");
}

TEST(Crates, PressPlatesWithAnyCell) {
  const Symbols more{{'_', {EntitySpec::of("plate")}}, {'G', {EntitySpec::of("gate")}}};
  EXPECT_EQ(after("@X../#.._/#G##", "rdd", more), "..XX/..XX/.@..");
  EXPECT_EQ(after("@X.../#..._/#G###", "rdd", more), "..XX./.@XX./.m...");
}

TEST(Conveyors, CarryOneCellATurnAndQueuesAdvanceTogether) {
  EXPECT_EQ(after("@RR>.", "w"), "@.$$.");
  EXPECT_EQ(after("@RR>.", "www"), "@..$$");
  EXPECT_EQ(after("@>>.", "r"), "..@.");
  EXPECT_EQ(after("@<.", "r"), "@..");
}

TEST(Conveyors, StopHeadOnAndGiveAContestedCellToTheFirst) {
  EXPECT_EQ(after("RQ@", "w"), "$$@");
  EXPECT_EQ(after("R.Q@", "w"), ".$$@");
  EXPECT_EQ(after("R@.", "w"), "$@.");
}

TEST(Conveyors, TurnAFullRing) {
  const Symbols ring{{'a', {facing("conveyor", "right"), pieces::agent()}},
                     {'d', {facing("conveyor", "down"), pieces::box()}},
                     {'u', {facing("conveyor", "up"), pieces::box()}}};
  EXPECT_EQ(after("ad/uQ", "w", ring), "$@/$$");
}

TEST(Conveyors, CarryACrateThatIsPartlyOnThem) {
  EXPECT_EQ(after("X...@/.>>..", "w"), ".XX.@/.XX..");
  EXPECT_EQ(after("X.#.@/.>>..", "w"), "XX..@/XX...");
}

TEST(Conveyors, RunOnlyWithPowerAndStartEachOtherWithinATurn) {
  const Symbols more{{'_', {EntitySpec::of("plate")}}, {'P', {EntitySpec::of("powered_conveyor"), pieces::box()}}};
  EXPECT_EQ(after("@_P.", "w", more), "@.$.");
  EXPECT_EQ(after("@_P.", "r", more), ".@.$");
  EXPECT_EQ(after("R_P.@", "w", more), ".$.$@");
}

TEST(Twins, FollowTheActionInTheirOwnMirror) {
  EXPECT_EQ(after("@T..M", "r"), ".@TT.");
  EXPECT_EQ(after("@#T.", "r"), "@..T");
  EXPECT_EQ(after("@T#", "r"), "@T.");
  EXPECT_EQ(after("@./.x", "d", {{'x', {twin("up_down")}}}), ".T/@.");
  EXPECT_EQ(after(with_move("wrap", scene(".@.T")), "r"), "T.@.");
}

TEST(Twins, NeverShareOrSwapCells) {
  EXPECT_EQ(after("@M", "r"), "@T");
  EXPECT_EQ(after("@.M", "r"), ".@T");
  EXPECT_EQ(after("@.x", "r", {{'x', {twin("left_right", -1)}}}), "@T.");
  EXPECT_EQ(after("@iiT#", "r"), "..@T.");
}

TEST(Twins, PushAtTheSameTime) {
  EXPECT_EQ(after("@$T$.", "r"), ".@$T$");
  EXPECT_EQ(after("@$.$M", "r"), ".@$$T");
  EXPECT_EQ(after("@$.x", "r", {{'x', {twin("left_right", -1)}}}), "@$T.");
  EXPECT_EQ(after("@X../T...", "r"), ".@XX/.TXX");
}

TEST(Twins, LeaveABoxThatTheyPushDifferentWays) { EXPECT_EQ(after("@X../...M", "r"), "@XX./.XXT"); }

TEST(Twins, PickUpForTheAgentUnlessSeveralReachForOneItem) {
  const State both = play(scene("@cTk"), "rp");
  EXPECT_EQ(holdings(both.world(), both.agent(), Pocket::inventory).size(), 2U);
  EXPECT_EQ(both.score(), 10 - 2);
  const EntitySpec ghostly = twin("left_right").set("collision", "from", 0).set("collision", "into", 0);
  const State disputed = play(scene("@kx", {{'x', {ghostly}}}), "rp");
  EXPECT_EQ(disputed.entities_at({1, 0}).size(), 4U) << "the floor, the key and both walkers";
}

TEST(Twins, MustAllStandAliveOnExits) {
  const auto status = [](const char* text, const char* letters) {
    Level level = scene(text, {{'x', {pieces::exit(), pieces::lava()}}});
    level.objective.name = "all_exit";
    return play(level, letters).status();
  };
  EXPECT_EQ(status("@E#T.E", "r"), playing);
  EXPECT_EQ(status("@E#T.E", "rr"), won);
  EXPECT_EQ(status("@E#Tx.", "rr"), playing);
}

TEST(Ice, SlidesAPieceUntilItLeavesOrIsStopped) {
  EXPECT_EQ(after("@iii..", "r"), "....@.");
  EXPECT_EQ(after("@ii$..", "r"), "..@$..");
  EXPECT_EQ(after("@$ii..", "r"), ".@..$.");
  EXPECT_EQ(after("mii.@", "w"), "...m@");
  EXPECT_EQ(after(with_move("wrap", scene("ii..@")), "r"), "..@..");
}

TEST(Ice, SlidesALineAlikeInBothDirections) {
  EXPECT_EQ(after("SIIiii#", "r"), "...@$$.");
  EXPECT_EQ(after("#iiiIIS", "l"), ".$$@...");
}

TEST(Ice, KeepsTheHeadingThroughAPortal) {
  EXPECT_EQ(after("2i../@i1.", "r", {{'2', {EntitySpec::of("ice"), pieces::portal().named("two")}}}), "..@./....");
}

TEST(Ice, UsesNoShieldWhileSomethingElseSlides) {
  const Symbols more{{'@', {pieces::agent().affect(pieces::shield(2))}}, {'x', {pieces::spike(), pieces::box()}}};
  EXPECT_EQ(agent_health(play(scene("@xiiii.", more), "r")), 5);
}

TEST(OneWay, AdmitsOnlyWhatGoesItsWay) {
  EXPECT_EQ(after("@}.", "rrl"), "..@");
  EXPECT_EQ(after("@/}", "d"), "@/.");
  EXPECT_EQ(after("@${.", "r"), "@$..");
  EXPECT_EQ(after("@ii{.", "r"), "..@..");
  EXPECT_EQ(after("x{@/...", "ww", {{'x', {pieces::chaser("hero")}}}), "..@/.m.");
}

TEST(Pits, AreFilledByABoxAndKillAWalker) {
  EXPECT_EQ(after("@$oo.", "rr"), "..@o.");
  EXPECT_EQ(play(scene("@$oo."), "rr").status(), playing);
  EXPECT_EQ(play(scene("@$oo."), "rrr").status(), lost);
  EXPECT_EQ(after("mo.@", "w"), ".o.@");
  EXPECT_EQ(after("@IIo.", "r", {{'@', {EntitySpec::of("strong_agent")}}}), "..@$.");
  const State state = play(scene("@$x", {{'x', {EntitySpec::of("pit").named("it")}}}), "r");
  EXPECT_EQ(state.world().get<Appearance>(state.find("it")).name.text(), "filled_pit");
}

TEST(Pits, AreBridgedByACrateUntilTheyAreUnderAllOfIt) {
  EXPECT_EQ(after("@X.oo/...oo", "r"), ".@XXo/..XXo");
  EXPECT_EQ(after("@X.oo/...oo", "rr"), "..@../.....");
}

TEST(Pits, AreJudgedInTheSameTurnUnderEitherJudge) {
  for (const Judge judge : {Judge::turn, Judge::submove}) {
    Level level = scene("o@$o");
    level.judge = judge;
    level.objective.name = "push";
    EXPECT_EQ(play(level, "l").status(), lost);
    EXPECT_EQ(play(level, "r").status(), won);
  }
}

TEST(CrumblingFloor, BecomesAPitOnceItIsLeftEmpty) {
  EXPECT_EQ(after("@:.", "rr"), ".o@");
  EXPECT_EQ(play(scene("@:."), "rrl").status(), lost);
  EXPECT_EQ(after("@$:..", "rr"), "..@$.");
  const Symbols firmer{{':', {EntitySpec::of("crumbling_floor").set("crumbling", "steps", 2)}}};
  EXPECT_EQ(after("@:.", "rr", firmer), "..@");
  EXPECT_EQ(after("@:.", "rrll", firmer), "@o.");
}

TEST(Launchers, ThrowOverThingsToTheFarthestFreeCell) {
  EXPECT_EQ(after("@L#o..", "r"), "...o@.");
  EXPECT_EQ(after("@L#.#.", "r"), "...@..");
  EXPECT_EQ(after("@L###.", "r"), ".@....");
  EXPECT_EQ(after("@$L##o", "r"), ".@....");
  EXPECT_EQ(after("@L..ii.", "r"), "......@");
}

TEST(Launchers, ThrowEachPieceOnceATurnAndNeedTheirPower) {
  EXPECT_EQ(after("@L..J", "r"), ".@...");
  EXPECT_EQ(after("@x...", "r", {{'x', {facing("launcher", "right").set("powered", "channel", "a")}}}), ".@...");
}

TEST(Ground, ActsInTheOrderPitLauncherIce) {
  const EntitySpec ice = EntitySpec::of("ice");
  EXPECT_EQ(after("...@x.", "r", {{'x', {ice, facing("launcher", "left")}}}), ".@....");
  EXPECT_EQ(after("@$x...", "r", {{'x', {ice, facing("launcher", "right"), EntitySpec::of("pit")}}}), ".@....");
}

TEST(MotionLint, WarnsOfLikelySlips) {
  const auto warnings = [](const Level& level) {
    return problem_lines(validate(level, standard_catalog()), Severity::warning);
  };
  EXPECT_THAT(warnings(scene("@EX./R.../TLo.")), ElementsAre());
  EXPECT_THAT(warnings(scene("@EX/...")), ElementsAre(HasSubstr("past the edge")));
  EXPECT_THAT(warnings(scene("@EX./...#")), ElementsAre(HasSubstr("overlaps")));
  EXPECT_THAT(warnings(scene("J@E>")), ElementsAre(HasSubstr("launcher faces"), HasSubstr("conveyor runs")));
  EXPECT_THAT(warnings(scene("@Ex", {{'x', {pieces::box().add("strength")}}})), ElementsAre(HasSubstr("strength")));
  EXPECT_THAT(warnings(scene("@Ex", {{'x', {EntitySpec::of("pit"), pieces::box()}}})), ElementsAre(HasSubstr("pit")));
  Level level = scene("@ET");
  level.objective.name = "all_exit";
  EXPECT_THAT(warnings(level), ElementsAre(HasSubstr("more walkers (2) than exits")));
}

}  // namespace
}  // namespace gridwright::testing
