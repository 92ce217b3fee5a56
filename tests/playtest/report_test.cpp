#include "engine/playtest/report.hpp"

#include <gmock/gmock.h>

#include "engine/interchange/level_files.hpp"
#include "engine/playtest/replay.hpp"
#include "engine/playtest/wording.hpp"
#include "tests/playtest/attempts.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/puzzlescript_games.hpp"
#include "tests/support/rule_games.hpp"

namespace gridwright::playtest {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

/// "rr" wins, and "dru" pushes the box against the top wall.
Level shed() {
  Level level = testing::board({"....", "@$.E", "...~"});
  level.objective = {"push"};
  return level;
}

Level level_of_game(std::string_view text, std::size_t index = 0) {
  const testing::TemporaryFolder folder;
  return testing::must(load_levels(folder.write("game.txt", std::string(text)), {}, standard_catalog()))
      .levels.at(index);
}

std::vector<std::string> stretches_in(const Level& level, const Attempt& attempt) {
  const LevelReport report = report_of(level, {attempt});
  std::vector<std::string> texts;
  for (const Stretch& stretch : report.attempts.at(0).stretches) texts.push_back(stretch_text(stretch, attempt));
  return texts;
}

TEST(PlaytestReport, TellsEachStretchAndHowItEnded) {
  const std::string push = "action 3 pushed the box at (1, 1) up; ";
  EXPECT_THAT(stretches_in(shed(), attempt_of("drulzzu(w)lRdrudrr")),
              ElementsAre(push + "played on for 1 move and 3 s, then undid it",
                          push + "played on for 2 moves and 4 s, then restarted",
                          push + "played on for 3 moves and 3 s, then lost"));
  EXPECT_THAT(stretches_in(shed(), attempt_of("drul(")), ElementsAre(push + "played on for 1 move and 2 s, then left"));
  EXPECT_THAT(stretches_in(shed(), attempt_of("drudrrzl")),
              ElementsAre(push + "played on for 4 moves and 5 s, then left"));
}

TEST(PlaytestReport, CountsPlayersOverTheirAttempts) {
  const LevelReport report = report_of(
      shed(), {attempt_of("dru", "a"), attempt_of("dzwrr", "a"), attempt_of("rr", "a"), attempt_of("drulRdru", "b"),
               attempt_of("", "b"), attempt_of("z()", "c"), attempt_of("drrr", "d")});
  EXPECT_EQ(report.minimum, 2);
  EXPECT_THAT((std::vector{report.won, report.gave_up, report.only_looked}), ElementsAre(1, 2, 1));
  const PlayerReport& first = report.players.at(0);
  EXPECT_THAT((std::vector{*first.actions, *first.best_actions, first.moves, first.undos}), ElementsAre(3, 2, 7, 1));
  EXPECT_EQ(first.time, 9000);
  ASSERT_THAT(report.fatal_moves, SizeIs(1));
  EXPECT_EQ(headline(report.fatal_moves[0], report), "2 of 3 players pushed the box at (1, 1) up");
  ASSERT_THAT(report.losing_moves, SizeIs(1));
  EXPECT_EQ(headline(report.losing_moves[0], report), "1 of 3 players moved right from (2, 2)");
  EXPECT_THAT(report.heat.unwinnable, ElementsAre(0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0));
  EXPECT_THAT(report.heat.gave_up, ElementsAre(0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1));
  EXPECT_THAT(report.heat.stood, ElementsAre(0, 0, 0, 0, 9, 5, 2, 0, 5, 4, 1, 1));
}

TEST(PlaytestReport, TrustsNothing) {
  Attempt flying = attempt_of("r", "b");
  flying.inputs.push_back({1500, "fly"});
  const LevelReport report = report_of(shed(), {attempt_of("rrzz"), flying});
  ASSERT_THAT(report.attempts, SizeIs(1));
  EXPECT_EQ(report.attempts[0].outcome, Outcome::won);
  EXPECT_EQ(report.attempts[0].end.time, 2000);
  EXPECT_THAT(report.attempts[0].notes, ElementsAre("2 inputs after the win, left out"));
  ASSERT_THAT(report.problems, SizeIs(1));
  EXPECT_THAT(report.problems[0].text(), HasSubstr(R"(input 2, "fly", is not an action of this level)"));
}

TEST(PlaytestReport, AnotherSeedCountsOnlyWhereThereIsNoChance) {
  Attempt attempt = attempt_of("rr");
  attempt.seed = 7;
  EXPECT_EQ(report_of(shed(), {attempt}).median_actions, 2);
  const LevelReport lucky = report_of(testing::rule_game({"@.E", "mm."}, {"random [ mark ] -> [ grass ]"}), {attempt});
  EXPECT_EQ(lucky.won, 1);
  EXPECT_EQ(lucky.median_actions, std::nullopt);
  EXPECT_THAT(lucky.attempts.at(0).notes, ElementsAre("its seed is 7, and the level's is 0"));
}

TEST(PlaytestReport, ATurnLimitOrAClockCanBeFatal) {
  Level level = testing::rule_game({"@..E"}, {"realtime_interval 1"});
  level.turn_limit = 4;
  EXPECT_THAT(stretches_in(level, attempt_of("ttrr")),
              ElementsAre("action 2 let time pass at (0, 0); played on for 2 moves and 2 s, then lost"));
}

TEST(PlaytestReport, ARestartFromAHopelessCheckpointEndsNothing) {
  const Level level = testing::rule_game({"E@m."}, {"late [ agent mark ] -> [ agent ] checkpoint",
                                                    "late right [ no agent no exit | agent ] -> [ rock | agent ]"});
  EXPECT_THAT(stretches_in(level, attempt_of("rrRr")),
              ElementsAre("action 1 moved right from (1, 0); played on for 2 moves and 4 s, then left"));
  const std::string game =
      testing::game_with("[ > Player | Crate ] -> [ > Player | > Crate ]\nlate [ Player Y ] -> [ Player ] checkpoint",
                         "######\n#..P.#\n#X.*.#\n#...Y#\n######", "all X on Crate");
  EXPECT_THAT(stretches_in(level_of_game(game), attempt_of("drduRu")),
              ElementsAre("action 1 pushed the crate at (3, 2) down; played on for 4 moves and 6 s, then left"));
  EXPECT_THAT(stretches_in(level_of_game(game), attempt_of("drdz")),
              ElementsAre("action 1 pushed the crate at (3, 2) down; played on for 2 moves and 4 s, then left"));
}

TEST(PlaytestReport, NamesAPuzzleScriptPush) {
  const Level level = level_of_game(testing::kPushGame, 1);
  EXPECT_THAT(stretches_in(level, attempt_of("drrlzzurd")),
              ElementsAre("action 3 pushed the parcel at (3, 2) right; played on for 1 move and 3 s, then undid it"));
  Attempt transcript{.inputs = {{0, "down"}, {0, "undo"}, {0, "right"}, {0, "restart"}, {0, "right"}},
                     .is_transcript = true};
  EXPECT_THAT(testing::must(replay(level, transcript)).actions(), ElementsAre(Action::right));
  EXPECT_THAT(testing::must(replay(level, transcript, 1)).actions(), ElementsAre(Action::down));
}

TEST(PlaytestReport, BlamesNoMoveWithoutProofs) {
  const LevelReport random = report_of(level_of_game(testing::kMothGame), {attempt_of("rtttr")});
  EXPECT_THAT(random.why_no_proofs, HasSubstr("random"));
  EXPECT_EQ(random.attempts.at(0).moves, 2);
  const LevelReport walled = report_of(testing::board({"@.#E"}), {attempt_of("rl")});
  EXPECT_EQ(walled.why_no_proofs, "the level has no win at all");
  EXPECT_THAT(walled.attempts.at(0).stretches, IsEmpty());
}

TEST(PlaytestReport, StopsWhenCancelled) {
  SearchMonitor monitor;
  monitor.cancel = true;
  const LevelReport report = report_of(shed(), {attempt_of("dru")}, {.monitor = &monitor});
  EXPECT_TRUE(report.is_cancelled);
  EXPECT_EQ(report.states, 0U);
}

TEST(PlaytestReport, NamesAMoveLateInALongAttempt) {
  Level level = shed();
  level.turn_limit = 5000;
  EXPECT_THAT(stretches_in(level, attempt_of(std::string(1100, 'w') + "dru")),
              ElementsAre("action 1103 pushed the box at (1, 1) up; made no more moves for 1 s, then left"));
}

}  // namespace
}  // namespace gridwright::playtest
