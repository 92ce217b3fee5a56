// Levels that have a win, but no proved minimum.

#include "engine/formats/shipping.hpp"
#include "engine/play/reducer.hpp"
#include "engine/publish/export.hpp"
#include "engine/solver/solver.hpp"
#include "tests/cli/shell_session.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Solvable : public ShellSession {
 protected:
  Solvable() {
    door.stars.reset();
    door.solution = actions("wwrpkrrr");
    save("won.json", door);
    save("easy.json", board({"@E"}));
  }

  /// With limits under which the door's minimum, which is 6, is out of reach.
  int run_briefly(const std::string& arguments) { return run(arguments + " --plain --max-states 3"); }
  Value file(const std::string& name) const { return json(must(read_file(folder / name))); }
};

TEST_F(Solvable, SolveStartsFromTheStoredSolution) {
  EXPECT_EQ(run_briefly("solve won.json"), 1);
  EXPECT_THAT(out, ContainsRegex("solvable, between [2-6] and 8, .*three stars up to 11, two up to 15"));
  EXPECT_EQ(run_briefly("solve won.json --json"), 1);
  const Value line = json(out);
  EXPECT_EQ(line["verdict"], "unknown");
  EXPECT_TRUE(line["minimum"].is_null() && line["actions"].is_null() && line["stars"].is_null());
  EXPECT_EQ(line["best_found"], file("won.json")["solution"]);
  EXPECT_EQ(line["best_found_stars"]["three"], 11);

  EXPECT_EQ(run("solve won.json --require solvable"), 0);
  EXPECT_THAT(out, HasSubstr("solvable, at most 8, stopped by the first win"));
  EXPECT_EQ(run("solve walled.json --require solvable"), 1);
  EXPECT_EQ(run("solve won.json"), 0);
  EXPECT_THAT(out, HasSubstr("minimum 6"));
  expect_refusal("solve won.json --require solved", 2, "unknown requirement");
}

TEST_F(Solvable, TheOtherCommandsSaySoToo) {
  run_briefly("analyze won.json");
  EXPECT_THAT(out, HasSubstr("solvable, between"));
  run_briefly("analyze won.json --json");
  EXPECT_EQ(json(out)["best_found"].items().size(), 8U);
  run_briefly("diff door.json won.json");
  EXPECT_THAT(out, HasSubstr(") -> solvable, between"));
  run_briefly("suggest won.json --goal solvable");
  EXPECT_THAT(out, HasSubstr("solvable already"));
  run("eval won.json --agent random --max-steps 1 --solve-timeout 0");
  EXPECT_THAT(out, HasSubstr("(solvable, "));
}

TEST_F(Solvable, ItsExportHasASolutionAndStarsAndIsVersionTwo) {
  ASSERT_EQ(run_briefly("export won.json -o out.json --json"), 0) << errors;
  EXPECT_EQ(json(out)["verdict"], "unknown");
  EXPECT_EQ(json(out)["best_found"].items().size(), 8U);
  const Level level = must(load_level(folder / "out.json"));
  EXPECT_EQ(file("out.json")["version"], 2);
  EXPECT_EQ(level.minimum, std::nullopt);
  EXPECT_EQ(level.solution, door.solution);
  EXPECT_EQ(level.stars, suggest_stars(8));
  EXPECT_EQ(run_briefly("check out.json --require solvable,solution,stars"), 0) << out;
  EXPECT_EQ(run_briefly("check out.json --require minimum"), 1);
  EXPECT_EQ(json(write_level(level))["version"], 1) << "only an export promises a minimum";
}

TEST_F(Solvable, ItsStarsMustBeEarnedByTheSolution) {
  door.stars = {7, 9};
  save("won.json", door);
  EXPECT_EQ(run("validate won.json"), 0);
  EXPECT_THAT(out + errors, HasSubstr("too long for three stars"));
  ASSERT_EQ(run_briefly("export won.json -o out.json"), 0) << errors;
  EXPECT_THAT(errors, HasSubstr("do not rise from the solution of 8"));
  EXPECT_EQ(must(load_level(folder / "out.json")).stars, suggest_stars(8));
  door.stars = {8, 9};
  save("won.json", door);
  ASSERT_EQ(run_briefly("export won.json -o out.json"), 0) << errors;
  EXPECT_EQ(must(load_level(folder / "out.json")).stars, door.stars);
}

TEST_F(Solvable, APackIsVersionTwoOnlyWhileALevelNeedsIt) {
  ASSERT_EQ(run_briefly("export easy.json won.json -o pack"), 0) << errors;
  EXPECT_THAT(errors, HasSubstr("the pack is version 2"));
  EXPECT_EQ(file("pack/pack.json")["version"], 2);
  EXPECT_EQ(file("pack/01-easy.json")["version"], 1);
  const std::vector<Level> levels = must(load_pack(folder / "pack"));
  EXPECT_EQ(levels.at(0).minimum, 1);
  EXPECT_TRUE(wins_with(play(levels.at(1)), levels.at(1).solution.value()));
  EXPECT_EQ(run("check pack"), 0) << out;

  ASSERT_EQ(run("export easy.json -o pack/"), 0) << errors;
  EXPECT_EQ(file("pack/pack.json")["version"], 2);
  ASSERT_EQ(run("export won.json -o pack/"), 0) << errors;
  EXPECT_EQ(file("pack/pack.json")["version"], 1);
}

TEST_F(Solvable, AnExportCanInsistOnMinimumsAndTrustsNoStaleSolution) {
  const std::string command = "export won.json -o out.json --plain --max-states 3";
  expect_refusal(command + " --require minimum", 1, "a proved minimum is required, but its minimum is only known");
  ASSERT_EQ(run(command + " --require minimum --allow unknown"), 0) << errors;
  const Level level = must(load_level(folder / "out.json"));
  EXPECT_FALSE(level.minimum || level.stars || level.solution);
  EXPECT_EQ(file("out.json")["version"], 1);

  door.solution = actions("rrrr");
  save("won.json", door);
  expect_refusal(command, 1, "no win is known");
  EXPECT_THAT(errors, HasSubstr("win it in the editor and store the play"));
}

TEST_F(Solvable, AnExportsLimitOnWorkSparesMinimumsThatAreStatedOrRequired) {
  const auto exported = [&](bool requires_minimum) {
    const ExportOptions options{
        .destination = folder / "out.json", .force = true, .requires_minimum = requires_minimum};
    return must(export_levels({door}, options, {.max_work_after_win = 0}, nullptr, standard_catalog())).front();
  };
  door.minimum.reset();
  const ExportOutcome cut = exported(false);
  EXPECT_EQ(cut.limit, Limit::work);
  EXPECT_EQ(cut.best_found, door.solution);
  EXPECT_FALSE(cut.is_refused);
  EXPECT_EQ(exported(true).minimum, 6);
  door.minimum = 6;
  EXPECT_EQ(exported(false).minimum, 6);
}

TEST_F(Solvable, TheOptimalAgentPlaysTheBestWin) {
  ASSERT_EQ(run("eval won.json --agent optimal --solve-timeout 0 --json"), 0) << errors;
  const std::vector<Value> lines = parse_json_lines(out);
  EXPECT_EQ(lines.at(0)["outcome"], "won");
  EXPECT_EQ(lines.at(0)["actions_used"], 8);
  EXPECT_TRUE(lines.at(0)["minimum"].is_null());
  EXPECT_EQ(lines.at(1)["summary"]["optimal_wins"], 0);
}

TEST_F(Solvable, AnEditThatLeadsToAWinIsSuggestedWithNoMinimum) {
  Level level = board({"@...........", ".$.$.$.$.$..", "............", "..$.$.$.$.$.", "............", "............",
                       "EEEEEEEEEE..", "############", "$###########"});
  level.objective.name = "push";
  save("crowded.json", level);
  ASSERT_EQ(run("suggest crowded.json --goal solvable --area 0,8 --max-states 20000 --json"), 0) << out << errors;
  const Value best = json(out)["suggestions"].items().at(0);
  EXPECT_TRUE(best["minimum"].is_null() && best["actions"].is_null());
  EXPECT_FALSE(best["best_found"].items().empty());
  EXPECT_THAT(out, HasSubstr("won in at most"));
  EXPECT_EQ(json(out)["undecided"], 0);
}

TEST_F(Solvable, CheckCanAskForAWinAlone) {
  door.solution.reset();
  save("bare.json", door);
  EXPECT_EQ(run("check bare.json walled.json --require solvable --json"), 1);
  const std::vector<Value> lines = parse_json_lines(out);
  EXPECT_EQ(lines.at(0)["ok"], true);
  EXPECT_THAT(lines.at(1)["problems"].items(), ElementsAre("solvable: the level is unsolvable"));
  EXPECT_EQ(run_briefly("check bare.json --require solvable"), 1);
  EXPECT_THAT(out, HasSubstr("solvable: whether there is a win is unknown"));
}

TEST_F(Solvable, GenerateCanAskForAWinAloneAndStillKeepsToItsRange) {
  const std::string command = "generate '" + source_path("levels/templates/storeroom.json") +
                              "' --place box+exit=1 --require solvable --minimum 14..40 --count 3 --seed 1 -o ";
  ASSERT_EQ(run(command + "one --threads 1"), 0) << errors;
  ASSERT_EQ(run(command + "two --threads 2"), 0) << errors;
  EXPECT_EQ(sh("diff -r one two"), 0) << out;
  for (const auto& entry : std::filesystem::directory_iterator(folder / "one")) {
    const Level level = must(load_level(entry.path()));
    const int minimum = solve(play(level)).minimum();
    EXPECT_GE(minimum, 14);
    EXPECT_LE(level.solution.value().size(), 40U);
    EXPECT_EQ(level.minimum.value_or(minimum), minimum);
  }
  EXPECT_EQ(run("check one --require solution,stars"), 0) << out;
}

}  // namespace
}  // namespace gridwright::testing
