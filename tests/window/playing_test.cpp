#include <gtest/gtest.h>

#include "engine/formats/level_json.hpp"
#include "tests/support/boards.hpp"
#include "tests/window/editor_driver.hpp"
#include "tests/window/level_text.hpp"

namespace gridwright::testing {
namespace {

class PlayWindow : public ::testing::Test, public EditorDriver {
 protected:
  void expect_notices_clear_of_controls() const {
    const Value::List& box = report()["notices"].items();
    ASSERT_EQ(box.size(), 4U);
    for (const auto& [name, place] : report()["controls"].members()) {
      const double x = place.items()[0].number();
      const double y = place.items()[1].number();
      EXPECT_FALSE(name != "canvas" && x > box[0].number() && y > box[1].number() && x < box[2].number() &&
                   y < box[3].number())
          << name;
    }
  }
};

TEST_F(PlayWindow, ShowsTheGoalThenTheDebuggerAndNoNoticeCoversAButton) {
  Level level = board({"@$E"});
  level.objective = {"push"};
  start({folder.write("push.json", write_level(level))});
  keys("p");
  EXPECT_TRUE(has("goal:Push every box onto an exit. 0 of 1"));
  EXPECT_FALSE(has("counter:Score: 0") || has("play.pick_up") || has("panel:Tables"));
  keys("Right");
  wait_until("a notice", [&] {
    keys("t");
    return report().find("notices") != nullptr;
  });
  EXPECT_TRUE(has("ending:play.restart"));
  expect_notices_clear_of_controls();
  keys("t F1");
  EXPECT_EQ(report().find("notices"), nullptr);
  click("Close");

  keys("F3");
  EXPECT_TRUE(has("row:hero"));
  EXPECT_FALSE(has("row:exit #6"));
  click("table.scenery");
  fill("filter", "exit");
  EXPECT_TRUE(has("row:exit #6"));
  click("debug.toggle");
  EXPECT_FALSE(has("panel:Tables"));
  EXPECT_EQ(report()["status"].text(), "won");
}

TEST_F(PlayWindow, ThePaletteAndALongListAreSearchedByKeyboard) {
  start({folder.write("room.json", write_level(board({"@..E"})))});
  click("brush:lava", kRight);
  click("menu:hide_brush");
  EXPECT_FALSE(has("brush:lava"));
  click("palette.search");
  type("lava");
  keys("Return");
  click(Cell{1, 0});
  keys("s");
  click(Cell{1, 0});
  click("add_component");
  type("nothing like it");
  keys("Escape");
  EXPECT_FALSE(has("add_component.search"));
  click("add_component");
  type("push");
  keys("Down Up Return");
  const EntitySpec painted = top_at(save_and_load(), {1, 0});
  EXPECT_EQ(painted.prefab, "lava");
  EXPECT_NE(painted.components.find("pushable"), nullptr);
}

}  // namespace
}  // namespace gridwright::testing
