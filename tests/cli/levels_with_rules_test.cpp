// The commands, on levels with rules of their own.
#include "tests/cli/command_line.hpp"
#include "tests/support/rule_games.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class LevelsWithRules : public CommandLine {
 protected:
  LevelsWithRules() {
    save("swap.json", rule_game({"w@#RE"}, {"action swap", "[ > agent | grass ] -> cancel message Keep off!",
                                            "must_use [ swap agent ] [ rock ] -> [ rock ] [ agent ]"}));
  }

  void save(const std::string& name, const Level& level) const { folder.write(name, write_level(level)); }
};

TEST_F(LevelsWithRules, RunGoesOnAfterACancelAndTakesNamedActions) {
  const Outcome outcome = succeed("run swap.json --actions left,7,right --json --transcript play.json");
  EXPECT_THAT(outcome.column("turn"), ElementsAre(0, 0, 1, 2));
  EXPECT_EQ(outcome.lines()[0], outcome.lines()[1]);
  EXPECT_EQ(outcome.lines()[3]["status"], "won");
  EXPECT_EQ(outcome.lines()[0]["entities"].items()[1]["kind"], "grass");
  EXPECT_EQ(json(text_of("play.json"))["actions"], json(R"(["swap", "right"])"));
  EXPECT_THAT(succeed("replay swap.json play.json").out, HasSubstr("won after 2 actions"));
  EXPECT_THAT(succeed("run swap.json --actions left").out,
              ::testing::AllOf(HasSubstr("left, cancelled by line 2: turn 0"), HasSubstr("message: Keep off!\n")));
  expect_refusal("run swap.json --actions swop", 2, R"(the nearest is "swap")");
  succeed("validate swap.json");
  succeed("render swap.json --actions left,swap -o swap.png");
  EXPECT_EQ(succeed("solve swap.json --json").lines()[0]["actions"], json(R"(["swap", "right"])"));
}

TEST_F(LevelsWithRules, SolveAndCheckWarnOfACap) {
  save("flip.json", rule_game({"@wE"}, {"[ grass ] -> [ stubble ]", "+ [ stubble ] -> [ grass ]"}));
  for (const std::string command : {"solve", "check"})
    EXPECT_THAT(run(command + " flip.json").errors, HasSubstr("line 1 was still changing things")) << command;
}

TEST_F(LevelsWithRules, ABrokenActionLineIsBlamedAndNotTheSolutionThatUsesIt) {
  Value level = json(write_level(rule_game({"@.E"}, {"actoin hop"})));
  level.set("solution", json(R"(["hop"])"));
  folder.write("hop.json", to_json(level));
  EXPECT_THAT(run("validate hop.json").errors, HasSubstr("line 1, column 1"));
}

TEST_F(LevelsWithRules, TheTextBoardHasALetterForEachOwnKind) {
  save("kinds.json",
       rule_game({"@rEwgRp"}, {kPushRocks, "late [ agent no stubble ] -> [ agent stubble ]", "win no grass"}));
  const std::string out = succeed("run kinds.json --actions right,left").out;
  EXPECT_THAT(out, HasSubstr("|@r.agbp|\nkey: a grass, b boulder, p pawn, r rock\n"));
  EXPECT_THAT(out, HasSubstr("|@sRagbp|\nkey: R rock on exit, a grass, b boulder, p pawn, s stubble\n"));
}

TEST_F(LevelsWithRules, CapsAreWarningsAndFaultsNameTheirLine) {
  save("cap.json", rule_game({"@wE"}, {"( Never ends. )", "[ grass ] -> [ mark ]", "+ [ mark ] -> [ grass ]"}));
  save("start.json",
       rule_game({"@wE"}, {"run_rules_on_level_start", "[ grass ] -> [ mark ]", "+ [ mark ] -> [ grass ]"}));
  for (const char* command : {"run cap.json --actions wait,wait", "validate cap.json", "run start.json"}) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.errors, HasSubstr("line 2 was still changing things"));
  }
  save("again.json", rule_game({"@wE"}, {"[ grass ] -> [ stubble ]", "[ mark ] -> [ grass ]",
                                         "[ stubble ] -> [ mark ] again", "late [ grass ] -> again"}));
  const Outcome outcome = run("run again.json --actions wait");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, ::testing::ContainsRegex("taken back because .*line [34]"));
}

TEST_F(LevelsWithRules, AgentsPlayNamedAndCancelledActions) {
  folder.write("requests", R"({"op": "reset"}
{"op": "step", "action": "left"}
{"op": "step", "action": "swap"}
{"op": "step", "action": 7}
)");
  const std::vector<Value> turns = succeed("env swap.json < requests").lines();
  ASSERT_EQ(turns.size(), 4U);
  EXPECT_EQ(turns[0]["legal_actions"].items().size(), 8U);
  EXPECT_EQ(turns[1]["observation"], turns[0]["observation"]);
  EXPECT_EQ(turns[1]["info"]["steps"], 1);
  EXPECT_EQ(turns[3]["info"]["actions_used"], 2);
  EXPECT_THAT(succeed("eval swap.json --agent optimal").out, HasSubstr("won after 2 actions (minimum 2)"));
  EXPECT_THAT(succeed("eval swap.json --agent random --seeds 1-3 -o plays").out, HasSubstr("won 3 of 3"));
  succeed("replay swap.json plays/*.json");
}

TEST_F(LevelsWithRules, AnalyzeReportsRules) {
  const Value line = succeed("analyze swap.json --json").lines()[0];
  EXPECT_EQ(line["rules_fired"], json("[3]"));
  EXPECT_EQ(line["must_use"], json(R"([{"line": 3, "cheat": "none", "actions": null}])"));
  EXPECT_THAT(succeed("analyze swap.json").out, ::testing::AllOf(HasSubstr("Rules it fires        line 3\n"),
                                                                 HasSubstr("Every win uses the rule on line 3.")));
}

TEST_F(LevelsWithRules, AnExportPlaysTheSameAndItsAtlasHasWhatRulesShow) {
  save("mow.json", rule_game({"@wr"}, {"late [ agent grass ] -> [ agent stubble ]",
                                       R"(late [ stubble | rock ] -> [ stubble | rock{appearance.name = "mossy"} ])",
                                       "win no grass"}));
  succeed("export mow.json -o pack/ --atlas");
  EXPECT_THAT(text_of("pack/atlas/textures.json"), ::testing::AllOf(HasSubstr("\"stubble\""), HasSubstr("\"mossy\"")));
  succeed("convert mow.json -o mow.tmj");
  EXPECT_THAT(to_json(json(text_of("mow.tmj"))["tilesets"]),
              ::testing::AllOf(HasSubstr("\"stubble\""), HasSubstr("\"mossy\"")));

  succeed("export swap.json -o shipped.json");
  EXPECT_EQ(json(text_of("shipped.json"))["version"], 2);
  succeed("check shipped.json --require solution,minimum,intent");
  EXPECT_EQ(succeed("run shipped.json --actions swap --json").out, succeed("run swap.json --actions swap --json").out);
}

TEST_F(LevelsWithRules, TiledKeepsRulesAndSokobanRefusesThem) {
  succeed("export swap.json -o shipped.json");
  for (const std::string name : {"swap", "shipped"}) {
    succeed("convert " + name + ".json -o " + name + ".tmj");
    EXPECT_THAT(succeed("diff " + name + ".json " + name + ".tmj").out, HasSubstr("unchanged"));
  }
  expect_refusal("convert swap.json -o swap.xsb", 2, "rules of its own, which Sokoban text cannot hold");
  EXPECT_FALSE(read_file(folder / "swap.xsb"));
}

TEST_F(LevelsWithRules, DiffGivesTheLines) {
  save("a.json", rule_game({".@rE"}, {kPushRocks}));
  save("b.json", rule_game({".@RE"}, {kPushRocks, kPullRocks}));
  EXPECT_THAT(succeed("diff a.json b.json").out,
              HasSubstr(std::string("  added rules line 2: ") + kPullRocks +
                        "\n  changed boulder at [2, 0]: prefab \"rock\" -> \"boulder\"\n"));
  const Value change = succeed("diff b.json a.json --json").lines()[0]["changes"].items()[0];
  EXPECT_EQ(change["line_before"], 2);
  EXPECT_TRUE(change["line_after"].is_null());
}

}  // namespace
}  // namespace gridwright::testing
