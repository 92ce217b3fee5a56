#include <gmock/gmock.h>

#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/ferry_game.hpp"
#include "tests/window/editor_driver.hpp"

namespace gridwright::testing {
namespace {

class GameWindow : public ::testing::Test, public EditorDriver {};

TEST_F(GameWindow, APuzzleScriptGameIsOpenedPaintedSavedAndPlayed) {
  const std::string path = folder.write("ferry.txt", kFerryGame);
  start({path});
  wait_for("measured", 2);
  click("level:2");
  keys("Return");
  EXPECT_FALSE(has("panel:Components"));
  click("brush:reef");
  click(Cell{2, 0});
  click(Cell{2, 0}, kRight);
  click("panel:Level");
  fill("message", "Nearly there.");
  keys("ctrl+s");
  EXPECT_THAT(must(read_file(path)), ::testing::ContainsRegex("message Nearly there.\n[^#]*\nPRO\n"));
  keys("p");
  EXPECT_TRUE(has("action.action"));
  keys("Right");
  wait_for("message", "All ashore.");
}

}  // namespace
}  // namespace gridwright::testing
