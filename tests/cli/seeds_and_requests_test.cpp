#include "tests/cli/command_line.hpp"

namespace gridwright::testing {
namespace {

using ::testing::HasSubstr;

class ReplaySeeds : public CommandLine {
 protected:
  /// Saves a windy level with this seed, and the best play of it as NAME.play.
  void save_windy(const std::string& name, std::uint32_t seed) const {
    Level level = board({"......", "@....E", "......"});
    level.move.name = "windy";
    level.seed = seed;
    folder.write(name + ".json", write_level(level));
    const Value line = succeed("eval " + name + ".json --agent optimal -o plays --json").lines().at(0);
    folder.write(name + ".play", text_of(line["transcript"].text()));
  }
};

TEST_F(ReplaySeeds, APlayerMayNotChooseTheWind) {
  save_windy("own", 0);
  save_windy("lucky", 10);
  succeed("replay own.json own.play");
  const Outcome refused = run("replay own.json lucky.play --json");
  EXPECT_EQ(refused.status, 1);
  EXPECT_EQ(refused.lines().at(0)["problems"].items().at(0)["code"], "wrong_seed");
  EXPECT_THAT(run("replay own.json lucky.play").out, HasSubstr("its seed is 10, and the level's is 0"));
  succeed("replay own.json lucky.play --seed 10");
  succeed("replay own.json own.play lucky.play --any-seed");
  expect_refusal("replay own.json own.play --seed 0 --any-seed", 2, "not both");
}

TEST_F(ReplaySeeds, LevelsThatDifferInTheirSeedsAloneAreToldApart) {
  must(make_folder(folder / "pack"));
  save_windy("pack/a", 0);
  save_windy("pack/b", 10);
  succeed("replay pack pack/a.play pack/b.play");
}

TEST_F(ReplaySeeds, TheSeedOfALevelWithoutChanceDoesNotMatter) {
  succeed("eval door.json --agent optimal --seeds 5 -o plays");
  EXPECT_THAT(succeed("replay door.json plays/*").out, HasSubstr("seed 5: won"));
}

using EnvRequests = CommandLine;

TEST_F(EnvRequests, AStrayKeyOrABadByteIsAnErrorThatChangesNothing) {
  folder.write("requests",
               "{\"op\": \"reset\"}\n{\"op\": \"step\", \"action\": 3, \"level\": 2}\n"
               "{\"op\": \"reset\", \"number\": 2}\n{\"op\": \"observe\"} // \xE9\n{\"op\": \"observe\"}\n");
  const std::vector<Value> answers = succeed("env three.xsb <requests").lines();
  ASSERT_EQ(answers.size(), 5U);
  EXPECT_THAT(answers[1]["error"].text(), HasSubstr(R"(unknown key "level")"));
  EXPECT_THAT(answers[2]["error"].text(), HasSubstr(R"(unknown key "number")"));
  EXPECT_EQ(answers[3]["error"], "the line is not in UTF-8");
  EXPECT_EQ(answers[4], answers[0]);
}

}  // namespace
}  // namespace gridwright::testing
