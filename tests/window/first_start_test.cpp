#include <gtest/gtest.h>

#include "app/editor/workspace/campaign.hpp"
#include "engine/formats/level_json.hpp"
#include "tests/support/cases.hpp"
#include "tests/window/editor_driver.hpp"

namespace gridwright::testing {
namespace {

class Newcomer : public ::testing::Test, public EditorDriver {
 protected:
  /// Clicks what the guide has put its ring round, which must be this.
  void follow(const std::string& control) {
    wait_for("pointing_at", control);
    click(control);
  }
  void quit_and_start() {
    xdotool({"key", "ctrl+q"});
    ASSERT_EQ(wait_for_exit(), 0);
    start();
  }
};

TEST_F(Newcomer, IsLedFromPaintingToExportingByClickingWhatIsPointedAt) {
  offers_guide = true;
  start();
  click("Take the tour");
  follow("brush:agent");
  click(Cell{1, 1});
  click("Machines");
  wait_for("pointing_at", "closed:Basics");
  click("Basics");
  follow("brush:exit");
  click(Cell{3, 1});
  follow("brush:wall");
  click(Cell{2, 1});
  follow("play.toggle");
  keys("Down Right Right Up");
  follow("play.toggle");
  follow("level.solve");
  follow("level.watch_solution");
  follow("debug.previous_turn");
  follow("debug.next_system");
  follow("menu:File");
  follow("menu:file.export");
  wait_for("pointing_at", "Export");
  fill("export.destination", folder / "first.json");
  wait_for("guide", "finished");
  EXPECT_EQ(must(load_level(folder / "first.json")).minimum, 4);
  click("Close");
  click("Play the campaign");
  EXPECT_EQ(report()["guide"].text(), "closed");
  EXPECT_EQ(report()["status"].text(), "playing");
}

TEST_F(Newcomer, WhoSkipsTheGuideIsNotAskedAgainAndFindsItUnderHelp) {
  offers_guide = true;
  start();
  EXPECT_EQ(report()["guide"].text(), "offered");
  click("guide.close");
  quit_and_start();
  EXPECT_EQ(report()["guide"].text(), "closed");
  click("menu:Help");
  click("menu:help.guide");
  EXPECT_EQ(report()["guide"].text(), "agent");
}

TEST_F(Newcomer, WinsALevelOfTheCampaignGoesOnAndContinuesAnotherDay) {
  const std::vector<editor::BundledLevel>& levels = editor::campaign_levels();
  start();
  click("campaign:1");
  for (const Action action : levels.at(0).level.solution.value()) click("play." + std::string(action_name(action)));
  click("ending:campaign.next");
  EXPECT_EQ(report()["title"].text(), levels.at(1).level.name);
  for (const char* control : {"menu:Campaign", "menu:Levels 1 to 10", "menu:campaign:5"}) click(control);
  EXPECT_EQ(report()["title"].text(), levels.at(4).level.name);
  quit_and_start();
  click("campaign.continue");
  EXPECT_EQ(report()["title"].text(), levels.at(1).level.name);
}

TEST_F(Newcomer, SeesAShortcutInATooltipAndMendsMisspeltNames) {
  start({folder.write("typed.json", R"({"format": "gridwright-level", "version": 1, "width": 3, "height": 1,
    "objective": "exit", "colour": "red", "legend": {".": ["flor"]}, "map": ["..."],
    "entities": [{"at": [0, 0], "prefab": "agent", "components": {"helth": {}}}, {"at": [2, 0], "prefab": "exit"}]})")});
  point_at("file.save");
  wait_for("tip", "Save  (Ctrl+S)\nWrites the level as JSON.");
  for (const char* control : {"respell:flor", "respell:helth", "remove_key:colour"}) {
    wait_until(control, [&] {
      keys("Shift_L");
      return report().find("problems") != nullptr;
    });
    click(control);
  }
  wait_for("problems", 0);
  wait_for("minimum", 2);
}

}  // namespace
}  // namespace gridwright::testing
