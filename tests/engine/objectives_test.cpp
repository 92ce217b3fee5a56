#include <gmock/gmock.h>

#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/pieces.hpp"
#include "engine/play/faults.hpp"
#include "engine/play/fingerprint.hpp"
#include "engine/render/painter.hpp"
#include "engine/solver/solver.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr int kNoWin = -1;

Level with_goal(const std::string& objective, const std::vector<std::string>& rows, Symbols more = {}) {
  more.insert({{'o', {EntitySpec::of("pit")}},
               {'T', {EntitySpec::of("twin")}},
               {'X', {EntitySpec::of("crate")}},
               {'v', {pieces::core().set("lifetime", "turns", 2)}}});
  Level level = board(rows, more);
  level.objective.name = objective;
  return level;
}

/// By both searches, which must agree.
int proved_minimum(const Level& level) {
  const Solution quick = solve(play(level));
  const Solution plain = solve(play(level), {.plain = true});
  EXPECT_NE(quick.verdict, Verdict::unknown);
  EXPECT_EQ(std::pair(quick.verdict, quick.minimum()), std::pair(plain.verdict, plain.minimum()));
  return quick.verdict == Verdict::solved ? quick.minimum() : kNoWin;
}

Level saved_and_opened(const Level& level, int version) {
  EXPECT_EQ(level_to_value(level)["version"], Value(version));
  return must(parse_level(write_level(level)));
}

std::vector<std::string> warnings_in_play(const Level& level) {
  return problem_lines(validate_in_play(level, standard_catalog()), Severity::warning);
}

TEST(Collect, WhatIsDestroyedFirstIsNotCollected) {
  EXPECT_EQ(proved_minimum(with_goal("default", {"@E#v"})), kNoWin);
  EXPECT_EQ(proved_minimum(with_goal("collect", {"@.v"})), kNoWin);
  EXPECT_EQ(proved_minimum(with_goal("default", {"@v..E"})), 5) << "picked up in time";
  const EntitySpec trap = EntitySpec::of("trigger").set("trigger", "remove", "core");
  EXPECT_EQ(proved_minimum(with_goal("default", {"@tnE"}, {{'t', {trap}}, {'n', {pieces::core().named("core")}}})),
            kNoWin);
}

TEST(Collect, WhatIsHeldFromTheStartOrUsedUpCounts) {
  EXPECT_EQ(proved_minimum(with_goal("default", {"@.E"}, {{'@', {pieces::agent().carry(pieces::core())}}})), 2);
  EXPECT_EQ(proved_minimum(with_goal("default", {"@kDE"}, {{'k', {pieces::key().add("required")}}})), 5);
}

TEST(Collect, WhatCannotBePickedUpIsNeverCollected) {
  const Level level = with_goal("default", {"@CE"}, {{'C', {pieces::core().remove("collectible")}}});
  EXPECT_EQ(proved_minimum(level), kNoWin);
  EXPECT_THAT(warnings_in_play(level), ElementsAre(HasSubstr("cannot be picked up")));
}

TEST(Push, OnlyASpareBoxMayFillAPit) {
  EXPECT_EQ(proved_minimum(with_goal("push", {"@$o.E"})), kNoWin);
  const Level spare = with_goal("push", {"@$o$E"});
  EXPECT_EQ(proved_minimum(spare), 3);
  EXPECT_THAT(warnings_in_play(spare), IsEmpty());
  EXPECT_EQ(proved_minimum(with_goal("push", {"@$o$EE"})), kNoWin);
  EXPECT_EQ(proved_minimum(with_goal("push", {"@$EE"})), 1) << "with no box lost, an exit may be spare";
}

TEST(Exits, CountUnderAnyCellOfALargePiece) {
  EXPECT_EQ(proved_minimum(with_goal("push", {"@X...", "....E"})), 2);
  EXPECT_EQ(proved_minimum(with_goal("exit", {"@...", "...E"}, {{'@', {pieces::agent().add("footprint")}}})), 2);
  EXPECT_EQ(proved_minimum(with_goal("exit", {"E...", "...@"}, {{'E', {pieces::exit().add("footprint")}}})), 2);
}

TEST(AllExit, ATwinThatVanishesHasNotReachedAnExit) {
  EXPECT_EQ(proved_minimum(with_goal("all_exit", {"@.E", "T.E"})), 2);
  const Level level = with_goal("all_exit", {"@.E", "T.E"}, {{'T', {EntitySpec::of("twin").add("lifetime")}}});
  EXPECT_EQ(proved_minimum(level), kNoWin);
  EXPECT_EQ(proved_minimum(saved_and_opened(from_state(play(level, "w"), level), 2)), kNoWin);
}

TEST(Push, ALevelThatStartsSolvedIsWarnedOfUnlessItMustHaveAPush) {
  Level level = with_goal("push", {".....", ".@*..", "....."});
  EXPECT_EQ(proved_minimum(level), 1);
  EXPECT_THAT(warnings_in_play(level), ElementsAre(HasSubstr("starts solved")));
  const std::string fingerprint = fingerprint_of(play(level));
  level.objective.parameters.set("must_push", true);
  EXPECT_NE(fingerprint_of(play(level)), fingerprint);
  EXPECT_THAT(warnings_in_play(level), IsEmpty());
  EXPECT_EQ(proved_minimum(saved_and_opened(level, 2)), 6);
  EXPECT_EQ(proved_minimum(saved_and_opened(from_state(play(level, "u"), level), 2)), 7);
  EXPECT_EQ(proved_minimum(saved_and_opened(from_state(play(level, "r"), level), 1)), 5);
}

TEST(Losses, SurviveInALevelMadeFromAState) {
  const Level pits = with_goal("push", {"@$o$EE"});
  EXPECT_EQ(proved_minimum(saved_and_opened(from_state(play(pits, "r"), pits), 2)), kNoWin);
  EXPECT_EQ(proved_minimum(saved_and_opened(from_state(play(pits, "w"), pits), 1)), kNoWin);
  for (const Level& level : {pits, from_state(play(pits, "r"), pits)}) {
    const TemporaryFolder folder;
    Painter painter;
    must(save_tiled(level, folder / "level.tmj", painter, standard_catalog()));
    EXPECT_EQ(must(load_levels(folder / "level.tmj", {}, standard_catalog())).levels.at(0).objective, level.objective);
  }
  const Level cores = with_goal("default", {"@..E#v"});
  const Level later = saved_and_opened(from_state(play(cores, "ww"), cores), 2);
  EXPECT_EQ(proved_minimum(later), kNoWin);
  EXPECT_EQ(proved_minimum(saved_and_opened(from_state(play(later, "r"), later), 2)), kNoWin);
  const Level unread = with_goal("exit", {"@$o.E"});
  EXPECT_EQ(proved_minimum(saved_and_opened(from_state(play(unread, "r"), unread), 1)), 3);
}

TEST(Losses, AreWarnedOfWhereTheyLeaveNoWinOrAnIdleOne) {
  const Level cores = with_goal("default", {"@..E#v"});
  EXPECT_THAT(warnings_in_play(from_state(play(cores, "ww"), cores)), ElementsAre(HasSubstr("lost_item is set")));
  EXPECT_THAT(warnings_in_play(with_goal("push", {"@$o"})), ElementsAre(HasSubstr("more boxes (1) than exits")));
  EXPECT_THAT(warnings_in_play(with_goal("default", {"@E#"}, {{'#', {pieces::wall().carry(pieces::core())}}})),
              ElementsAre(HasSubstr("holds something required")));
  const Level pits = with_goal("push", {"@$o$EE"});
  EXPECT_THAT(write_sokoban(from_state(play(pits, "r"), pits), standard_catalog()).losses,
              ::testing::Contains(HasSubstr("the lost box")));
}

TEST(Twins, AreWarnedOfBesideALock) {
  EXPECT_THAT(warnings_in_play(with_goal("all_exit", {"@E#.", "TkDE"})),
              ElementsAre(HasSubstr("twins cannot use keys")));
  EXPECT_THAT(warnings_in_play(with_goal("all_exit", {"@.E", "T.E"})), IsEmpty());
}

}  // namespace
}  // namespace gridwright::testing
