#include <gtest/gtest.h>

#include "tests/window/editor_driver.hpp"

namespace gridwright::testing {
namespace {

constexpr const char* kPullingLevel = R"({
  "format": "gridwright-level", "version": 2, "name": "Pulling", "width": 5, "height": 2,
  "legend": {".": ["floor"]}, "map": [".....", "....."],
  "rules": ["action shout", "[ < agent | box ] -> [ < agent | < box ]", "[ shout agent ] -> cancel message Hush.",
            "win all box on exit"],
  "entities": [
    {"at": [0, 0], "prefab": "box"}, {"id": "hero", "at": [1, 0], "prefab": "agent"}, {"at": [3, 0], "prefab": "exit"},
    {"at": [0, 1], "prefab": "plate"}, {"at": [4, 1], "prefab": "gate"}
  ]})";

TEST(DebuggingRules, StepsByMatchBreaksOnARuleAndAsksWhyNot) {
  EditorDriver editor;
  editor.start({editor.folder.write("pulling.json", kPullingLevel)});
  editor.keys("F3 Right");
  editor.click("action.shout");
  EXPECT_EQ(editor.report()["message"], Value("Hush."));
  EXPECT_EQ(editor.report()["turn"], Value(1));

  EXPECT_TRUE(editor.has("bookmarks")) << "the steppers must leave room for the icons after them";
  editor.click("menu:Play");
  EXPECT_TRUE(editor.has("menu:action.shout"));
  editor.keys("Escape F1");
  editor.type("shout");
  EXPECT_TRUE(editor.has("bind:action.shout"));
  editor.click("Close");

  editor.keys("z Next");
  EXPECT_EQ(editor.report()["intent:1,0"], Value("right"));
  EXPECT_TRUE(editor.report()["intent:0,0"].is_null());
  editor.click("debug.next_match");
  EXPECT_EQ(editor.report()["intent:0,0"], Value("right"));
  EXPECT_EQ(editor.report()["matched_cells"], Value(2));

  editor.click("rule:2", EditorDriver::kRight);
  editor.click("menu:break_on_rule");
  editor.keys("End Right");
  EXPECT_EQ(editor.report()["turn_at_cursor"], Value(3));
  EXPECT_TRUE(editor.report()["mid_turn"].flag());

  editor.click(Cell{4, 1}, EditorDriver::kRight);
  editor.click("menu:why_not");
  editor.click("why_not:2");
  EXPECT_TRUE(editor.report()["marked"].text().starts_with("plate"));
  editor.click("why_not.rule");
  editor.click("why_not.rule:3");
  EXPECT_TRUE(editor.has("why_not:line 3:0"));
  EXPECT_FALSE(editor.has("why_not:line 2:0"));
}

}  // namespace
}  // namespace gridwright::testing
