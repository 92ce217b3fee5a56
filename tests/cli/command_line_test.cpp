#include "tests/cli/command_line.hpp"

#include "tests/support/wired_levels.hpp"

namespace gridwright::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

TEST_F(CommandLine, TraceSetsWavesInAndTellsOfATurnTakenBackAsRenderDoes) {
  folder.write("chain.json", kChainLevel);
  folder.write("restless.json", kRestlessLevel);
  EXPECT_THAT(run("trace chain.json --actions wait,right").out,
              AllOf(HasSubstr("\n  wave 1: box presses plate, because push moves box\n    plate "),
                    HasSubstr("\n    wave 2: gate gets power, because box presses plate\n")));
  const std::string fault = "the turn was taken back because its consequences never settle";
  EXPECT_THAT(run("trace restless.json --actions right,left").out, HasSubstr("turn 1: right\n  " + fault));
  EXPECT_THAT(run("render restless.json --actions right,left -o play.gif").errors, HasSubstr("turn 1: " + fault));
}

TEST_F(CommandLine, HelpAndVersion) {
  const std::string help = succeed("--help").out;
  for (const std::string command : {"run", "solve", "validate", "convert", "render", "trace"}) {
    EXPECT_THAT(help, HasSubstr("\n  " + command + " "));
    EXPECT_THAT(succeed(command + " --help").out, AllOf(HasSubstr("--json"), HasSubstr("--levels")));
  }
  EXPECT_THAT(succeed("--version").out, ::testing::MatchesRegex("gridwright [0-9.]+\n"));
}

TEST_F(CommandLine, WrongUsageIsStatus2) {
  expect_refusal("", 2, "Usage:");
  expect_refusal("slove door.json", 2, R"(unknown command "slove"; the nearest is "solve")");
  expect_refusal("solve", 2, "FILE... is required");
  expect_refusal("solve door.json --fast", 2, "--fast");
  expect_refusal("solve door.json --threads 0", 2, "--threads: must be a whole number from 1 to 1024");
  expect_refusal("solve door.json --max-states 1.5", 2, "--max-states: must be a whole number");
  expect_refusal("solve door.json --timeout 5s", 2, R"(not "5s")");
  expect_refusal("solve door.json --max-memory nan", 2, "--max-memory: must be a number");
  expect_refusal("solve three.xsb --levels 3-1", 2, R"(--levels: "3-1" is not)");
  expect_refusal("solve three.xsb --levels 4", 2, "asks for level 4, but it has 3 levels");
  expect_refusal("run door.json --actions up,r", 2, R"(action 2: unknown action "r"; the nearest is "right")");
  // Its own rules may have had that action.
  expect_refusal("run broken.json --actions swap", 2, "broken.json: line 2");
  EXPECT_THAT(run("trace broken.json --actions swap").errors, ::testing::Not(::testing::HasSubstr("swap")));
  expect_refusal("convert door.json", 2, "--output is required");
  expect_refusal("convert door.json -o -", 2, "standard input or output");
  expect_refusal("render door.json -o ''", 2, "this one is empty");
}

TEST_F(CommandLine, CommonSlipsGetAHint) {
  expect_refusal("door.json", 2, "the command comes first");
  expect_refusal("solve door.json --timout 5", 2, R"(unknown option "--timout"; the nearest is "--timeout")");
  expect_refusal("solve door.json --timeout", 2, "--timeout: needs a value");
  expect_refusal("convert door.json -o a.json -o b.json", 2, "is given twice");
  expect_refusal("schema door.json", 2, "takes no files");
  EXPECT_EQ(succeed("help solve").out, succeed("solve door.json -h").out);
  for (const std::string name : {"[old]", "-dash.json"}) {
    folder.write(name, text_of("door.json"));
    succeed("solve -- '" + name + "'");
  }
}

TEST_F(CommandLine, AReportOrAPlayNeverReplacesALevel) {
  const std::string level = text_of("door.json");
  expect_refusal("check --junit door.json walled.json", 2, "such as report.xml");
  expect_refusal("trace door.json --save door.json", 2, "made from this file");
  EXPECT_EQ(text_of("door.json"), level);
}

TEST_F(CommandLine, AnUnreadableFileIsStatus2WithItsNamePlaceAndCause) {
  must(make_folder(folder / "empty"));
  for (const std::string command : {"run", "solve", "validate", "convert -o out.json", "render -o out.png"}) {
    expect_refusal(command + " missing.json", 2, "error: missing.json: cannot open: No such file");
    expect_refusal(command + " broken.json", 2, "error: broken.json: line 2, column 12: not valid JSON");
    expect_refusal(command + " empty", 2, "error: empty: the folder has no level files");
  }
}

TEST_F(CommandLine, AnInvalidLevelIsNeverPlayedEvenWithJson) {
  edit_door("seed", "x");
  for (const std::string command : {"run", "run --json", "solve", "solve --json", "render --actions up -o out.png"}) {
    expect_refusal(command + " invalid.json", 1, "error: invalid.json: /entities: the level has no agent");
    expect_refusal(command + " edited.json", 1, "error: edited.json: /seed: must be a whole number");
  }
}

TEST_F(CommandLine, ALevelWithNoAgentCanBeDrawn) {
  EXPECT_EQ(run("render -o out.png invalid.json").out, "wrote out.png\n");
}

TEST_F(CommandLine, AnUnknownKeyIsAWarningWhenPlaying) {
  for (const std::string key : {"turnlimit", "turn/limit"}) {
    edit_door(key, 1);
    const Outcome outcome = run("solve edited.json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.errors, AllOf(StartsWith("warning: edited.json: /turn"), HasSubstr("turn_limit")));
  }
}

TEST_F(CommandLine, RunPrintsEveryStateAsJson) {
  const Outcome outcome = succeed("run door.json --json --actions right,pick_up,use_key,right,right,right,wait");
  EXPECT_THAT(outcome.column("turn"), ElementsAre(0, 1, 2, 3, 4, 5, 6, 6));
  const std::vector<Value> states = outcome.lines();
  EXPECT_EQ(states.at(0)["status"], "playing");
  EXPECT_EQ(states.at(6)["status"], "won");
  EXPECT_EQ(states.at(6)["score"], -6);
  EXPECT_EQ(states.at(6)["stars"], 3);
  EXPECT_EQ(states.at(0)["entities"].items().size(), 9U);

  const Value::List& entities = states.at(2)["entities"].items();
  ASSERT_EQ(entities.size(), 8U);
  const auto hero = std::ranges::find_if(entities, [](const Value& entity) { return entity["id"] == "hero"; });
  ASSERT_NE(hero, entities.end());
  EXPECT_EQ((*hero)["at"], json("[1, 0]"));
  EXPECT_EQ((*hero)["components"]["health"], json(R"({"health": 5, "max_health": 5})"));
  EXPECT_EQ((*hero)["components"]["inventory"]["items"].items().at(0)["components"]["key"], json(R"({"key_id": "a"})"));
}

TEST_F(CommandLine, RunDrawsBoardsForPeople) {
  EXPECT_EQ(succeed("run door.json --actions right").out,
            "Door: turn 0, playing\n|@kD .|\n\n"
            "right: turn 1, playing\n| @D .|\n\n");
}

TEST_F(CommandLine, RunShowsMessagesCountersAndMachines) {
  const auto of = EntitySpec::of;
  folder.write("machine.json",
               write_level(board({"@t_Ge", "L.m.E"}, {{'t', {of("trigger").set("trigger", "message", "Hi")}},
                                                      {'_', {of("plate")}},
                                                      {'G', {of("gate")}},
                                                      {'e', {of("energy")}},
                                                      {'L', {of("laser")}},
                                                      {'m', {of("mirror")}}})));
  EXPECT_THAT(succeed("run machine.json --actions right").out,
              HasSubstr("health 5/5, energy 9\nmessage: Hi\n| @_HE|\n|L-/ .|\n"));
  const Outcome outcome = succeed("run machine.json --json --actions right,wait");
  EXPECT_THAT(outcome.column("messages"), ElementsAre(Value(), json(R"(["Hi"])"), Value()));
  EXPECT_EQ(outcome.column("counters").back(), json(R"({"energy": 9})"));
}

TEST_F(CommandLine, RunStopsWithStatus1AtATurnThatIsTakenBack) {
  const auto of = EntitySpec::of;
  folder.write("loop.json", write_level(board({"LGR", "@.E"}, {{'L', {of("laser")}},
                                                               {'R', {of("receiver")}},
                                                               {'G', {of("gate").set("powered", "inverted", true)}}})));
  const Outcome outcome = run("run loop.json --json --actions right,right");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.lines().size(), 1U);
  EXPECT_THAT(outcome.errors,
              HasSubstr("loop.json: action 1 (right): the turn was taken back because its consequences"));
}

TEST_F(CommandLine, RunOfALostGameIsStillStatus0) {
  edit_door("turn_limit", 1);
  EXPECT_THAT(succeed("run edited.json --json --actions wait").column("status"), ElementsAre("playing", "lost"));
}

TEST_F(CommandLine, SolvePrintsTheProof) {
  const Value line = succeed("solve door.json --json --plain").lines().at(0);
  EXPECT_EQ(line["name"], "Door");
  EXPECT_EQ(line["file"], "door.json");
  EXPECT_EQ(line["verdict"], "solved");
  EXPECT_EQ(line["minimum"], 6);
  EXPECT_EQ(line["actions"], json(R"(["right", "pick_up", "use_key", "right", "right", "right"])"));
  EXPECT_EQ(line["stars"], json(R"({"three": 9, "two": 12})"));
  EXPECT_GT(line["states"].integer(), 0);
  EXPECT_TRUE(line["seconds"].is_number());
  EXPECT_THAT(succeed("solve door.json").out,
              AllOf(StartsWith("Door: solved, minimum 6; three stars up to 9, two up to 12"),
                    HasSubstr("\n  right,pick_up,use_key,right,right,right\n")));
}

TEST_F(CommandLine, SolveOfAnUnsolvableLevelIsStatus1WithNulls) {
  const Outcome outcome = run("solve walled.json --json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr(R"("verdict": "unsolvable", "minimum": null, "actions": null, "stars": null)"));
  EXPECT_THAT(run("solve walled.json").out, StartsWith("walled: unsolvable"));
}

TEST_F(CommandLine, SolveAtALimitIsUnknown) {
  for (const auto& [flag, limit] :
       {std::pair("--max-states 2", "states"), {"--max-memory 0", "memory"}, {"--timeout 0", "time"}}) {
    const Outcome outcome = run(std::string("solve door.json --json ") + flag);
    EXPECT_EQ(outcome.status, 1) << flag;
    EXPECT_THAT(outcome.column("verdict"), ElementsAre("unknown"));
    EXPECT_THAT(outcome.column("limit"), ElementsAre(limit));
    EXPECT_THAT(outcome.column("minimum"), ElementsAre(Value()));
    EXPECT_TRUE(outcome.lines().at(0)["lower_bound"].is_number());
  }
}

TEST_F(CommandLine, NumbersAreDecimal) {
  succeed("solve door.json --max-states 1e6 --timeout 60.5 --max-memory 64");
  succeed("render door.json -o out.png --cell-size 010");
  EXPECT_EQ(image_of("out.png").size, (Size{50, 10}));
}

TEST_F(CommandLine, SolveKeepsInputOrderOnAnyNumberOfThreads) {
  for (const std::string threads : {"1", "4"}) {
    EXPECT_THAT(succeed("solve three.xsb door.json --json --threads " + threads).column("minimum"),
                ElementsAre(1, 2, 3, 6));
  }
}

TEST_F(CommandLine, SolveGoesOnPastABadFileAndEndsWithTheGravestStatus) {
  const Outcome outcome = run("solve missing.json walled.json door.json --json");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.column("verdict"), ElementsAre("unsolvable", "solved"));
}

TEST_F(CommandLine, LevelsPicksFromAFileOrAFolder) {
  EXPECT_THAT(succeed("solve three.xsb --json --levels 1,3-100").column("name"), ElementsAre("one", "three"));
  folder.write("pack/10.json", text_of("door.json"));
  folder.write("pack/9.xsb", text_of("three.xsb"));
  EXPECT_THAT(succeed("solve pack --json --levels 3-4").column("name"), ElementsAre("three", "Door"));
}

TEST_F(CommandLine, ValidateCountsLevelsForPeople) {
  EXPECT_EQ(succeed("validate door.json three.xsb").out, "4 valid levels\n");
  const Outcome outcome = run("validate door.json invalid.json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "1 valid level, 1 invalid\n");
}

TEST_F(CommandLine, ValidatePrintsALineForEachProblem) {
  EXPECT_THAT(succeed("validate door.json --json").lines(), IsEmpty());
  const Outcome outcome = run("validate invalid.json --json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("no agent"));
  EXPECT_THAT(outcome.lines(), ElementsAre(json(R"({"file": "invalid.json", "severity": "error", "path": "/entities",
                                                   "message": "the level has no agent"})")));
  EXPECT_THAT(run("validate broken.json --json").lines().at(0)["message"].text(), StartsWith("line 2, column 12"));
  folder.write("two.xsb", "5#|#@$.#|5#\n\n5#|#-$.#|5#\n");
  EXPECT_THAT(run("validate two.xsb --json").column("level"), ElementsAre(2));
}

TEST_F(CommandLine, ValidateWarnsOfAStoredSolutionThatDoesNotWin) {
  edit_door("solution", Value::list({"right"}));
  const Outcome outcome = succeed("validate edited.json --json");
  EXPECT_THAT(outcome.column("severity"), ElementsAre("warning"));
  EXPECT_THAT(outcome.column("path"), ElementsAre("/solution"));
}

TEST_F(CommandLine, ConvertRewritesALevelInItsStableForm) {
  edit_door("name", "Door");
  EXPECT_EQ(succeed("convert edited.json -o edited.json").out, "wrote 1 level to edited.json\n");
  EXPECT_EQ(text_of("edited.json"), text_of("door.json"));
}

TEST_F(CommandLine, ConvertWritesManyLevelsToAFolder) {
  EXPECT_THAT(succeed("convert three.xsb -o out --json").column("file"),
              ElementsAre("out/01-one.json", "out/02-two.json", "out/03-three.json"));
  EXPECT_THAT(succeed("solve out --json").column("minimum"), ElementsAre(1, 2, 3));
  succeed("convert three.xsb --levels 2 -o two.json");
  EXPECT_EQ(text_of("two.json"), text_of("out/02-two.json"));
}

TEST_F(CommandLine, ATiledMapIsTakenWithOrWithoutAMappingAndNeverReplaced) {
  const std::string map = R"({"type": "map", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [
    {"type": "objectgroup", "objects": [{"id": 1, "type": "Knight"}, {"id": 2, "type": "goal", "x": 16}]}]})";
  folder.write("map.json", map);
  folder.write("names.json", R"({"format": "gridwright-mapping", "version": 1, "pieces": {"Knight": "agent"}})");
  const Outcome plain = run("convert map.json -o plain.json --json");
  EXPECT_EQ(plain.status, 0);
  EXPECT_THAT(plain.errors, HasSubstr("kept as decoration: Knight (1)"));
  EXPECT_EQ(plain.column("kinds").at(0).items().at(0),
            json(R"({"name": "Knight", "count": 1, "becomes": "decoration", "known": false})"));
  EXPECT_THAT(run("validate plain.json").errors, HasSubstr("the level has no agent"));
  EXPECT_THAT(succeed("solve map.json --mapping names.json --json").column("minimum"), ElementsAre(2));
  expect_refusal("solve map.json --mapping door.json", 2, "door.json: /format: not a gridwright-mapping file");
  expect_refusal("convert map.json -o ./map.json", 2, "not replaced");
  expect_refusal("convert three.xsb -o three.xsb", 2, "not replaced");
  EXPECT_EQ(text_of("map.json"), map);
}

TEST_F(CommandLine, ConvertWritesTiledAndSokobanByExtension) {
  succeed("convert door.json -o door.tmj");
  succeed("convert door.tmj -o back.json");
  EXPECT_EQ(text_of("back.json"), text_of("door.json"));
  succeed("convert three.xsb -o maps --to tmj");
  succeed("convert maps -o all.sok");
  EXPECT_THAT(succeed("solve all.sok --json").column("minimum"), ElementsAre(1, 2, 3));
  EXPECT_THAT(run("convert door.json -o door.xsb").errors, HasSubstr("door.json: .xsb cannot carry: key (1)"));
}

TEST_F(CommandLine, ConvertRefusesWhatItCannotWrite) {
  expect_refusal("convert three.xsb -o out.json", 2, "3 levels need a folder");
  expect_refusal("convert door.json -o out.doc", 2, "cannot write .doc files");
  expect_refusal("convert door.json -o nowhere/out.json", 2, "nowhere/out.json: cannot write");
}

TEST_F(CommandLine, ConvertWritesAnInvalidLevelWithAWarning) {
  const Outcome outcome = run("convert invalid.json -o out.json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors, StartsWith("warning: invalid.json: /entities"));
  EXPECT_EQ(text_of("out.json"), text_of("invalid.json"));
}

TEST_F(CommandLine, RenderDrawsTheStateAfterTheActionsInTheChosenTextures) {
  EXPECT_EQ(succeed("render door.json -o start.png").out, "wrote start.png\n");
  EXPECT_EQ(image_of("start.png").size, (Size{320, 64}));
  succeed("render door.json -o again.png --textures workshop");
  succeed("render door.json -o moved.png --actions right");
  succeed("render door.json -o paper.png --textures paper");
  EXPECT_TRUE(text_of("again.png") == text_of("start.png"));
  EXPECT_FALSE(text_of("moved.png") == text_of("start.png"));
  EXPECT_FALSE(text_of("paper.png") == text_of("start.png"));
}

TEST_F(CommandLine, AnalyzeGivesItsFiguresAndSaysWhichAreCutShort) {
  folder.write("room.json", write_level(board({"@.c", "..E"}, {{'c', {EntitySpec::of("coin").add("must_use")}}})));
  const Value room = succeed("analyze room.json --json --visits visits.png").lines().at(0);
  const Value wanted = json(R"({"verdict": "solved", "minimum": 3, "shortest_solutions": 3, "states": 5, "dead_ends": 0,
                                "unneeded": [[2, 0]], "cut_short": {}, "states_by_depth": [1, 2, 2]})");
  for (const Value::Member& member : wanted.members()) EXPECT_EQ(room[member.key], member.value) << member.key;
  EXPECT_EQ(room["must_use"].items().at(0)["cheat"], Value("found"));
  EXPECT_EQ(image_of("visits.png").size, (Size{192, 128}));

  const Value cut = run("analyze door.json --json --max-states 2").lines().at(0);
  EXPECT_EQ(cut["shortest_solutions"], Value());
  EXPECT_EQ(cut["cut_short"]["states"], Value("states"));
  EXPECT_THAT(run("analyze door.json --max-states 2").out, HasSubstr("at least 2 (cut short by the limit on states)"));
  const Outcome walled = run("analyze walled.json --plot");
  EXPECT_EQ(walled.status, 1);
  EXPECT_THAT(walled.out, AllOf(HasSubstr("hero is not on an exit"), HasSubstr("\n  9#.")));
  expect_refusal("analyze three.xsb --visits out.png", 2, "one level");
}

TEST_F(CommandLine, SuggestSavesProvedEdits) {
  EXPECT_THAT(succeed("suggest walled.json --goal solvable --area 1,0 -o out").out,
              HasSubstr("Remove the wall at 1,0"));
  EXPECT_THAT(succeed("solve out --json").column("minimum"), ElementsAre(2));
  EXPECT_EQ(run("suggest walled.json --goal longer").status, 1);
  expect_refusal("suggest walled.json --goal longr", 2, "longer");
  expect_refusal("suggest walled.json --goal longer --area 5..6,0", 2, "off the 3x1 board");
}

TEST_F(CommandLine, GenerateRepeatsItselfAndReplacesNothingSilently) {
  const std::string command = "generate " + source_path("levels/templates/maze.json") + " --maze --count 2 ";
  succeed(command + "--seed 1 --threads 1 -o a");
  succeed(command + "--seed 1 --threads 2 -o b");
  const std::string second = text_of("a/02-maze-2.json");
  EXPECT_EQ(text_of("b/02-maze-2.json"), second);
  expect_refusal(command + "--seed 2 -o a", 2, "--force");
  EXPECT_EQ(text_of("a/02-maze-2.json"), second);
  succeed(command + "--seed 2 -o a --force");
  EXPECT_NE(text_of("a/02-maze-2.json"), second);
  expect_refusal(command + "--minimum 1..3 --attempts 5 -o c", 1, "Kept 0 of 2 levels in 5 attempts");
  expect_refusal(command + "--place box -o c", 2, "--place");
}

TEST_F(CommandLine, RenderWritesManyLevelsToAFolder) {
  EXPECT_THAT(succeed("render three.xsb -o out --cell-size 4 --json").column("file"),
              ElementsAre("out/01-one.png", "out/02-two.png", "out/03-three.png"));
  EXPECT_EQ(image_of("out/03-three.png").size, (Size{28, 12}));
}

TEST_F(CommandLine, RenderRefusesWhatItCannotDraw) {
  expect_refusal("render three.xsb -o out.png", 2, "3 levels need a folder");
  expect_refusal("render door.json -o out.jpg", 2, ".png");
  expect_refusal("render door.json -o out.png --textures door.json", 2, "not a gridwright-textures file");
  folder.write("wide.json", write_level(board({"@.......E"})));
  expect_refusal("render wide.json -o out.png --cell-size 1024", 2, "lower --cell-size");
}

}  // namespace
}  // namespace gridwright::testing
