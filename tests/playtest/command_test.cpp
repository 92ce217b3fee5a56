#include "engine/platform/filesystem.hpp"
#include "tests/cli/command_line.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class PlaytestsCommand : public CommandLine {
 protected:
  const std::string campaign = "playtests '" + source_path("levels") + "' ";
  const std::string sample = "'" + source_path("examples/playtests") + "' ";

  void write_playtest(const std::string& game, const std::string& level) const {
    folder.write("one.json", R"({"format": "gridwright-playtest", "version": 1, "game": ")" + game +
                                 R"(", "player": {"id": "1", "name": "\u001b[2J\nAnn"}, "attempts": [{"id": "1", )" +
                                 R"("level": ")" + level +
                                 R"(", "fingerprint": "old", "seed": 0, "inputs": [], "duration": 0}]})");
  }
};

TEST_F(PlaytestsCommand, GivesALineOfJsonForEachLevel) {
  const Outcome outcome = succeed(campaign + sample + sample + "--levels 2-4 --json");
  EXPECT_THAT(outcome.column("won"), ElementsAre(3, 1, 0));
  const Value bay = outcome.lines().at(0);
  EXPECT_EQ(bay["fatal_moves"].items().at(0), json(R"({"move": {"action": "right", "from": [2, 3], "cell": [3, 3],
      "text": "pushed the box at (3, 3) right"}, "players": 3, "times": 3, "median_moves": 13, "median_seconds": 15.6})"));
  EXPECT_EQ(bay["heat"]["unwinnable"], json("[[3, 3, 4]]"));
  EXPECT_EQ(bay["older"].items().at(0)["player"], "Tester E");
}

TEST_F(PlaytestsCommand, ABadFileSparesTheRest) {
  const Outcome outcome = run(campaign + "door.json missing.json " + sample);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, HasSubstr("door.json: not a playtest"));
  EXPECT_THAT(outcome.errors, HasSubstr("missing.json"));
  EXPECT_THAT(outcome.out, HasSubstr("14 attempts by 5 players"));
  expect_refusal("playtests door.json", 2, "and then its playtests");
}

TEST_F(PlaytestsCommand, TellsOlderVersionsFromOtherGamesAndKeepsNamesAsText) {
  write_playtest("Door", "Door");
  const Outcome older = succeed("playtests door.json - < one.json");
  EXPECT_THAT(older.out, HasSubstr("On an older version, and not counted: 1 attempt by ?[2J?Ann"));
  write_playtest("Gate", "Door");
  EXPECT_EQ(succeed("playtests door.json one.json").out, older.out);
  write_playtest("Gate", "Hall");
  expect_refusal("playtests door.json one.json", 1, R"(left out 1 attempt of another game, "Gate")");
  expect_refusal("playtests door.json one.json --title Gate", 1, R"("Hall", which is not a level of this game)");
  EXPECT_THAT(run(campaign + sample + "one.json").out, HasSubstr("14 attempts by 5 players"));
}

TEST_F(PlaytestsCommand, ReadsTheGamesOwnFolderWhateverTheTitle) {
  folder.write("two.xsb", "5#|#@$.#|5#\n\n6#|#@$-.#|6#\n");
  write_playtest("Gate", "Hall");
  fs::create_directories(folder / "playtests/two");
  fs::copy(folder / "one.json", folder / "playtests/two/one.json");
  expect_refusal("playtests two.xsb", 1, R"("Hall", which is not a level of this game)");
}

TEST_F(PlaytestsCommand, DrawsHeatMaps) {
  expect_refusal(campaign + sample + "--heat-map map.png", 2, "3 levels need a folder");
  expect_refusal(campaign + sample + "--levels 2 --heat-map door.json", 2, "give a .png file");
  succeed(campaign + sample + "--levels 2 --heat-map maps/");
  const Image map = image_of("maps/02-loading-bay.png");
  const int cell = map.size.width / 9;
  EXPECT_EQ(map.at({3 * cell + cell / 2, 3 * cell + cell / 2}), (Rgba{255, 60, 70}));
}

}  // namespace
}  // namespace gridwright::testing
