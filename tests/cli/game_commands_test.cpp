#include <set>

#include "tests/cli/command_line.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// The parts of a small game that tests vary.
struct CellarGame {
  std::string prelude = "title Cellar";
  std::string rules{};  ///< From line 40 on.
  std::string maps =
      "message Roll it.\n\n######\n#PB.M#\n######\n\nmessage More "
      "room.\n\n#######\n#.....#\n#PB.M.#\n#.....#\n#######\n";

  std::string text() const {
    return prelude +
           "\n\nOBJECTS\nBackground\nblack\n\nMat\ngreen\n\nWall\ngrey\n\nPlayer\nyellow\n\nBarrel\nbrown\n\n"
           "Moth\nwhite\n\nLEGEND\n. = Background\n# = Wall\nP = Player\nB = Barrel\nM = Mat\nT = Moth\n\n"
           "SOUNDS\n\nCOLLISIONLAYERS\nBackground\nMat\nPlayer, Wall, Barrel\nMoth\n\n"
           "RULES\n[ > Player | Barrel ] -> [ > Player | > Barrel ]\n" +
           rules + "\n\nWINCONDITIONS\nall Mat on Barrel\n\nLEVELS\n" + maps;
  }
};

std::size_t times_in(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

class GameCommands : public CommandLine {
 protected:
  GameCommands() {
    folder.write("cellar.txt", CellarGame{}.text());
    folder.write("dice.txt",
                 CellarGame{.rules = "[ stationary Moth ] -> [ randomdir Moth ]\n[ < Player | Wall ] -> cancel",
                            .maps = "#######\n#..T..#\n#PB.M.#\n#.....#\n#######\n"}
                     .text());
    folder.write("clock.txt", CellarGame{.prelude = "realtime_interval 0.5"}.text());
  }

  /// Each piece's kind and cell, in the last state that `run --json` prints.
  std::string last_board(const std::string& arguments) const {
    const std::vector<Value> lines = succeed("run --json " + arguments).lines();
    std::string text;
    for (const Value& entity : lines.back()["entities"].items()) text += entity["kind"].text() + to_json(entity["at"]);
    return text;
  }
  Value legal_actions(const std::string& file) const {
    folder.write("requests", "{\"op\": \"reset\"}\n");
    return succeed("env " + file + " <requests").lines().front()["legal_actions"];
  }
};

TEST_F(GameCommands, LevelsCountMapsAndBoardsUseTheLegend) {
  EXPECT_THAT(succeed("run cellar.txt --levels 1 --actions right,right").out,
              ::testing::AllOf(HasSubstr("|#PB.M#|"), HasSubstr("|#.PBM#|"), HasSubstr("|#..Pa#|"),
                               HasSubstr("key: a barrel and mat"), HasSubstr("won")));
  EXPECT_THAT(last_board("cellar.txt --levels 2"), HasSubstr("barrel[2, 2]"));
  expect_refusal("run cellar.txt --levels 3", 2, "it has 2 levels");
  EXPECT_THAT(succeed("trace cellar.txt --levels 1 --actions right").out, HasSubstr("line 39"));
}

TEST_F(GameCommands, AProjectMadeOfAGameShowsItsWalls) {
  EXPECT_EQ(run("convert cellar.txt -o project/").status, 0);
  EXPECT_THAT(succeed("run project --levels 1").out, HasSubstr("|wpbamw|"));
}

TEST_F(GameCommands, RunTakesTicksUndoAndRestart) {
  const std::string level = "cellar.txt --levels 2 --actions ";
  EXPECT_EQ(last_board(level + "right,up,undo,tick,wait,action"), last_board(level + "right"));
  EXPECT_EQ(last_board(level + "right,up,restart"), last_board(level + "tick"));
  expect_refusal("run " + level + "pick_up", 2, "its fifth key is action");
  expect_refusal("run door.json --actions tick", 2, "unknown action");
}

TEST_F(GameCommands, ASeedIsAnyTextButOnlyANumberIsRecorded) {
  const std::string play = "dice.txt --actions tick,tick,tick,tick,tick,tick,tick --seed ";
  std::set<std::string> boards;
  for (const char* seed : {"apple", "pear", "0.25", "007", "7"}) boards.insert(last_board(play + seed));
  EXPECT_GT(boards.size(), 1U);
  EXPECT_EQ(last_board(play + "apple"), last_board(play + "apple"));
  expect_refusal("run " + play + "007 --transcript t.json", 2, "only a seed that is a number");
  expect_refusal("trace " + play + "apple --save p.json", 2, "only a seed that is a number");
  expect_refusal("run door.json --seed apple", 2, "only a PuzzleScript game takes text");
}

TEST_F(GameCommands, ACancelledTurnOfARandomGameIsKeptInItsTranscript) {
  succeed("run dice.txt --seed 5 --actions right,up,left --transcript t.json");
  EXPECT_THAT(succeed("replay dice.txt t.json --seed 5").out, HasSubstr("holds"));
  EXPECT_THAT(run("replay dice.txt t.json").out, HasSubstr("its seed is 5"));
  EXPECT_EQ(json(text_of("t.json"))["actions"].items().size(), 3U);
}

TEST_F(GameCommands, AWinByTicksDoesNotCount) {
  EXPECT_THAT(run("run cellar.txt --levels 1 --actions tick,right,right --transcript t.json").errors,
              HasSubstr("not on offer"));
  const Outcome replayed = run("replay cellar.txt t.json --json");
  EXPECT_EQ(replayed.status, 1);
  EXPECT_THAT(replayed.out, HasSubstr("not_offered"));
  succeed("run cellar.txt --levels 1 --actions right,undo,right,right --transcript t.json");
  EXPECT_THAT(succeed("replay cellar.txt t.json").out, HasSubstr("won after 4 actions"));

  succeed("export cellar.txt --levels 1 -o one.json");
  succeed("check one.json --require solution,minimum");
  Value level = json(text_of("one.json"));
  level.set("solution", json(R"(["wait", "right", "right"])"));
  folder.write("one.json", to_json(level));
  EXPECT_THAT(run("check one.json").out, HasSubstr("not on offer at action 1"));
}

TEST_F(GameCommands, ATranscriptOutlivesChangesThatDoNotBearOnPlay) {
  succeed("run cellar.txt --levels 1 --actions right,right --transcript t.json");
  std::string text = CellarGame{.prelude = "title Another\nauthor Us"}.text();
  text.insert(text.find("T = Moth"), "@ = Barrel and Mat\n");
  text.insert(text.find("brown\n") + 6, "00000\n0...0\n0...0\n0...0\n00000\n");
  folder.write("retitled.txt", text);
  succeed("replay retitled.txt t.json");
  folder.write("other.txt", CellarGame{.rules = "[ < Player | Barrel ] -> [ < Player | < Barrel ]"}.text());
  EXPECT_THAT(run("replay other.txt t.json").out, HasSubstr("another level"));
}

TEST_F(GameCommands, AgentsAreOfferedTheKeysAndAClock) {
  EXPECT_EQ(legal_actions("cellar.txt"), json(R"(["up", "down", "left", "right", "action"])"));
  EXPECT_EQ(legal_actions("clock.txt"), json(R"(["up", "down", "left", "right", "action", "wait"])"));
  folder.write("plain.txt", CellarGame{.prelude = "noaction"}.text());
  EXPECT_EQ(legal_actions("plain.txt"), json(R"(["up", "down", "left", "right"])"));
  folder.write("requests", "{\"op\": \"reset\"}\n{\"op\": \"step\", \"action\": \"undo\"}\n");
  EXPECT_THAT(succeed("env cellar.txt <requests").lines().back()["error"].text(), HasSubstr("not on offer"));
  EXPECT_THAT(succeed("eval cellar.txt --agent optimal").out, HasSubstr("won 2 of 2 episodes, 2 in the minimum"));
}

TEST_F(GameCommands, AnEpisodeOfARandomGameReplaysWithItsSeed) {
  EXPECT_THAT(succeed("eval dice.txt --agent random --seeds 3 --max-steps 30 -o made").out,
              HasSubstr("no minimum: line 40"));
  succeed("replay dice.txt made/*.json --any-seed");
}

TEST_F(GameCommands, EveryCommandSaysWhyThereIsNoMinimum) {
  const Value line = run("solve dice.txt --json").lines().front();
  EXPECT_EQ(line["verdict"], "unknown");
  EXPECT_EQ(line["limit"], "chance");
  EXPECT_TRUE(line["lower_bound"].is_null());
  EXPECT_THAT(run("solve clock.txt --json").column("limit"), ElementsAre("clock", "clock"));
  for (const std::string command : {"solve", "analyze", "analyze --json", "suggest --goal solvable", "generate -o made",
                                    "export -o one.json", "check --require minimum", "check --require needed"}) {
    const Outcome outcome = run(command + " dice.txt");
    EXPECT_EQ(outcome.status, 1) << command;
    EXPECT_THAT(outcome.out + outcome.errors, HasSubstr("line 40 is random")) << command;
    EXPECT_THAT(outcome.out + outcome.errors, Not(HasSubstr("limit on"))) << command;
  }
  EXPECT_EQ(run("export dice.txt -o one.json --allow unknown").status, 0);
  EXPECT_TRUE(json(text_of("one.json"))["minimum"].is_null());
}

TEST_F(GameCommands, AnErrorThatPlayGoesOnAfterIsToldOnceByItsLine) {
  folder.write("slip.txt", CellarGame{.rules = "[ Ghost ] -> [ Ghost ]"}.text());
  for (const std::string command : {"validate", "run", "solve", "trace", "check", "analyze"}) {
    const Outcome outcome = run(command + " slip.txt");
    EXPECT_EQ(outcome.status, 0) << command;
    EXPECT_EQ(times_in(outcome.errors, "slip.txt: line 40, column 3"), 1U) << command << outcome.errors;
    EXPECT_THAT(outcome.errors, Not(HasSubstr("/rules"))) << command;
  }
  EXPECT_EQ(run("validate slip.txt --json").lines().front()["line"], 40);
}

TEST_F(GameCommands, AMapsProblemIsPlacedAtTheMap) {
  folder.write("empty.txt", CellarGame{.maps = "PBM\n\nPB.\n"}.text());
  EXPECT_THAT(run("validate empty.txt").errors, HasSubstr("empty.txt, level 2: line 48: the level starts solved"));
}

TEST_F(GameCommands, AnalysisFollowsThePlayerAndSparesTheBackground) {
  folder.write("moth.txt",
               CellarGame{.rules = "[ Player Moth ] -> [ Player ]", .maps = "#######\n#PB.MT#\n#######\n"}.text());
  const Value line = succeed("analyze moth.txt --json").lines().front();
  EXPECT_EQ(line["shortest_solutions"], 1);
  EXPECT_EQ(line["visits"].items()[1], json("[0, 1, 1, 1, 0, 0, 0]"));
  EXPECT_EQ(line["unneeded"], json("[[5, 1]]"));
  EXPECT_EQ(line["rules_fired"], json("[39]"));
  EXPECT_THAT(succeed("analyze moth.txt --plot").out, HasSubstr("#999..#"));
}

TEST_F(GameCommands, SuggestionsAreSavedAsAGameWithTheirMinimums) {
  const Value line =
      succeed("suggest cellar.txt --levels 2 --goal longer --count 4 -o longer.txt --json").lines().front();
  std::vector<Value> minimums;
  for (const Value& suggestion : line["suggestions"].items()) minimums.push_back(suggestion["minimum"]);
  EXPECT_EQ(minimums.size(), 4U);
  EXPECT_EQ(succeed("solve longer.txt --json").column("minimum"), minimums);
  expect_refusal("suggest cellar.txt --levels 2 --goal longer -o cellar.txt --force", 2, "cellar.txt");
}

TEST_F(GameCommands, GeneratedLevelsAreMapsOfTheGame) {
  const std::string recipe = "generate cellar.txt --levels 2 --place Wall=1..2 --minimum 5.. --count 2 --json -o ";
  const std::vector<Value> minimums = succeed(recipe + "made.txt").column("minimum");
  EXPECT_EQ(minimums.size(), 2U);
  EXPECT_EQ(succeed("solve made.txt --json").column("minimum"), minimums);
  EXPECT_EQ(succeed(recipe + "made").column("minimum"), minimums);
  succeed("check made --require solution,minimum");
  expect_refusal("generate cellar.txt --levels 2 --place spike=1 -o made", 2, "unknown object \"spike\"");
  succeed("generate cellar.txt --levels 2 --area 1..1,1..3 --minimum 3 -o moved.txt");
  EXPECT_THAT(text_of("moved.txt"), HasSubstr("#.B.M.#"));
}

TEST_F(GameCommands, DiffPairsMapsByTheirLooksAndTellsOfRulesOnce) {
  CellarGame edited{.rules = "[ Player Moth ] -> [ Player ]"};
  edited.maps.replace(edited.maps.find("#PB.M.#"), 7, "#PB..M#");
  edited.maps = "PBM\n\n" + edited.maps;
  folder.write("edited.txt", edited.text());
  const std::string out = succeed("diff cellar.txt edited.txt").out;
  EXPECT_EQ(times_in(out, "[ Player Moth ]"), 1U) << out;
  EXPECT_THAT(out, ::testing::AllOf(HasSubstr("game: changed"), HasSubstr("1: added"), HasSubstr("minimum: 2 -> 3"),
                                    HasSubstr("1 level unchanged")));
}

TEST_F(GameCommands, ATitleAndMessagesStayText) {
  folder.write("odd.txt",
               CellarGame{.prelude = "title ../<b>&\x1b[31m", .rules = "[ > Player ] -> message \x1b[2Jhello"}.text());
  for (const std::string command :
       {"run --actions right", "trace --actions right", "check --junit report.xml", "render -o pictures/"}) {
    const Outcome outcome = run(command + " odd.txt");
    EXPECT_EQ(outcome.status, 0) << command;
    EXPECT_THAT(outcome.out + outcome.errors, ::testing::AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("pictures/.."))))
        << command;
  }
  EXPECT_THAT(text_of("report.xml"), Not(HasSubstr("<b>")));
}

}  // namespace
}  // namespace gridwright::testing
