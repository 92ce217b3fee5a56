// The command check, and shards.

#include "engine/level/pieces.hpp"
#include "tests/cli/shell_session.hpp"

namespace gridwright::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

class Checking : public ShellSession {
 protected:
  std::vector<std::string> problems_of(const Level& level, const std::string& flags = "") {
    save("checked.json", level);
    const int status = run("check checked.json --json " + flags);
    const Value line = json(out);
    std::vector<std::string> problems;
    for (const Value& problem : line["problems"].items()) problems.push_back(problem.text());
    EXPECT_EQ(line["ok"], problems.empty());
    EXPECT_EQ(status, problems.empty() ? 0 : 1);
    return problems;
  }
};

TEST_F(Checking, CheckFindsEachKindOfFalseClaim) {
  door.minimum = 6;
  door.solution = actions("wrpkrrr");
  const auto problems_after = [&](const std::function<void(Level&)>& edit) {
    Level level = door;
    edit(level);
    return problems_of(level);
  };
  EXPECT_THAT(problems_of(door), IsEmpty());
  EXPECT_THAT(problems_of(board({"..E"})), ElementsAre("valid: /entities: the level has no agent"));
  EXPECT_THAT(problems_after([](Level& level) { level.solution = actions("rr"); }),
              ElementsAre("solution: the stored solution has not won after its 2 actions"));
  EXPECT_THAT(problems_after([](Level& level) { level.minimum = 7; }),
              ElementsAre("minimum: the stored minimum is 7, but the minimum is 6"));
  EXPECT_THAT(problems_after([](Level& level) { level.minimum = 5; }), ElementsAre(StartsWith("minimum:")));
  EXPECT_THAT(problems_after([](Level& level) { level.stars = {9, 8}; }), ElementsAre(StartsWith("stars:")));
  EXPECT_THAT(problems_after([](Level& level) {
                level.stars = {5, 8};
              }),
              ElementsAre("stars: three stars need a win within 5 actions, but the minimum is 6"));
  EXPECT_THAT(
      problems_after([](Level& level) {
        level.board.add({3, 0}, pieces::lava());
      }),
      ElementsAre(HasSubstr("loses at action 6 of 7 (right)"), HasSubstr("unsolvable"), HasSubstr("unsolvable")));
  EXPECT_THAT(problems_of(door, "--max-states 1"), ElementsAre(HasSubstr("unconfirmed"), HasSubstr("unconfirmed")));

  const Symbols marked{{'k', {pieces::key().named("brass").add("must_use")}}};
  EXPECT_THAT(problems_of(board({"@kD.E"}, marked)), IsEmpty());
  EXPECT_THAT(problems_of(board({"@kD.E", "....."}, marked)),
              ElementsAre(AllOf(StartsWith("must_use: A win in 6"), HasSubstr("brass"))));
}

TEST_F(Checking, RequiredClaimsMustBeStored) {
  Level level = board({"@.E"});
  EXPECT_THAT(problems_of(level), IsEmpty());
  EXPECT_THAT(problems_of(level, "--require solution,minimum"),
              ElementsAre("solution: the level stores no solution", "minimum: the level stores no minimum"));
  EXPECT_THAT(problems_of(level, "--require stars"), ElementsAre("stars: the level stores no stars"));
  level.solution = actions("rr");
  level.minimum = 2;
  level.stars = {3, 4};
  level.turn_limit = 5;
  EXPECT_THAT(problems_of(level, "--require solution,minimum,stars"), IsEmpty());
  level.turn_limit = 4;
  EXPECT_THAT(problems_of(level, "--require stars"), ElementsAre(HasSubstr("no win earns just one")));
  expect_refusal("check door.json --require minimun", 2, R"(the nearest is "minimum")");
}

TEST_F(Checking, EveryPieceCanBeRequiredToMatter) {
  EXPECT_THAT(problems_of(board({"@kD.E"}), "--require needed"), IsEmpty());
  EXPECT_THAT(problems_of(board({"k@.E"}), "--require needed"),
              ElementsAre(StartsWith("needed: the minimum is still 2 without key")));
  EXPECT_THAT(problems_of(board({"@#E"}), "--require needed"), ElementsAre("needed: the level is unsolvable"));
  EXPECT_THAT(problems_of(board({"@kD.E"}), "--require needed --max-states 1"), ElementsAre(HasSubstr("unknown")));
}

TEST_F(Checking, AMarkOfIntentCanBeRequiredAndMustSaySomething) {
  const Symbols marked{{'k', {pieces::key().add("must_use")}}, {'P', {pieces::patrol({}).add("must_use")}}};
  EXPECT_THAT(problems_of(board({"@kD.E"}), "--require intent"), ElementsAre("intent: no piece is marked must_use"));
  EXPECT_THAT(problems_of(board({"@kD.E"}, marked), "--require intent"), IsEmpty());
  EXPECT_THAT(problems_of(board({"@...E", "#####", "P...."}, marked), "--require intent"),
              ElementsAre(StartsWith("must_use: ")));
  EXPECT_THAT(problems_of(board({"@.E"}, {{'@', {EntitySpec::of("ice").add("must_use"), pieces::agent()}}}),
                          "--require intent"),
              ElementsAre(HasSubstr("intent: Every play uses")));
}

TEST_F(Checking, CheckWritesJUnitThatAnXmlParserReads) {
  door.name = "<a & \"b\">\x01";
  door.minimum = 1;
  save("wrong.json", door);
  EXPECT_EQ(run("check door.json wrong.json broken.json --junit report.xml"), 2);
  EXPECT_THAT(out, HasSubstr("3 levels checked, 2 failed"));
  ASSERT_EQ(sh(R"(/usr/bin/python3 -c '
import xml.etree.ElementTree as tree
suite = tree.parse("report.xml").find("testsuite")
print(*map(suite.get, ["tests", "failures", "errors"]))
for case in suite: print(case.get("name"), *[child.tag for child in case])')"),
            0)
      << errors;
  EXPECT_EQ(out, "3 1 1\nbroken.json error\nDoor\n<a & \"b\">? failure\n");
}

TEST_F(Checking, ShardsDealTheLevelsRound) {
  for (const std::string command : {"check", "solve", "analyze"}) {
    const std::string all = command + " three.xsb door.json --json --shard ";
    EXPECT_EQ(run(all + "1/3"), 0);
    EXPECT_THAT(column("name"), ElementsAre("one", "Door"));
    EXPECT_EQ(run(all + "3/3"), 0);
    EXPECT_THAT(column("name"), ElementsAre("../three"));
    EXPECT_EQ(run(all + "9/9"), 0);
    EXPECT_EQ(out, "");
  }
  EXPECT_EQ(run("solve three.xsb --levels 2-3 --shard 1/2 --json"), 0);
  EXPECT_THAT(column("name"), ElementsAre("two"));
  EXPECT_EQ(run("solve broken.json door.json --shard 1/2"), 2);
  EXPECT_EQ(run("solve broken.json door.json --shard 2/2"), 0);
  for (const std::string wrong : {"0/2", "3/2", "1", "1/0", "a/b", "1/2/3"})
    expect_refusal("check door.json --junit report.xml --shard " + wrong, 2, "must be K/N");
}

TEST_F(Checking, TheManualsRecipeForManyMachinesRunsOnThisOne) {
  std::filesystem::create_directory(folder / "levels");
  std::vector<std::string> names;
  for (int file = 0; file < 5; ++file) {
    std::string text;
    for (int i = 0; i < 30; ++i)
      text += "; " + names.emplace_back("n" + std::to_string(names.size())) + "\n6#|#@$-.#|6#\n\n";
    folder.write("levels/" + std::to_string(file) + ".xsb", text);
  }
  folder.write("machines", ":\n");  // This machine, with no ssh.
  ASSERT_EQ(sh("set -e\n" + recipe("A million levels") + "cat results.jsonl"), 0) << errors;
  EXPECT_THAT(column("name"), ::testing::UnorderedElementsAreArray(names));
  EXPECT_THAT(column("verdict"), ::testing::Each("solved"));
}

}  // namespace
}  // namespace gridwright::testing
