#include <gmock/gmock.h>

#include "engine/formats/level_json.hpp"
#include "tests/support/boards.hpp"
#include "tests/window/editor_driver.hpp"

namespace gridwright::testing {
namespace {

class RulesWindow : public ::testing::Test, public EditorDriver {
 protected:
  void open(const Level& level) { start({folder.write("level.json", write_level(level))}); }
};

TEST_F(RulesWindow, TypesARuleSeesTheMinimumChangeAndStopsAtItsBreakpoint) {
  open(board({"@#.E", "...."}));
  wait_for("minimum", 5);
  click("level.rules");
  type("[ > age");
  EXPECT_TRUE(has("completion:agent"));
  EXPECT_TRUE(has("rules.error"));
  EXPECT_EQ(report()["minimum"], Value(5));
  keys("Tab");
  type(" | wall | ] -> [ | wall | agent ]");
  wait_for("minimum", 2);
  wait_for("rule_use:1", "avoidable");
  EXPECT_EQ(report()["tool"].text(), "brush") << "letters must not be shortcuts";
  EXPECT_EQ(report()["steps"], Value(1));

  click("rule_breakpoint:1");
  keys("Home Return Escape p Right");
  EXPECT_TRUE(report()["mid_turn"].flag());
  EXPECT_EQ(report()["current_rule"], Value(2));

  click("rules.text");
  keys("Right d");
  EXPECT_EQ(report()["turn_at_cursor"], Value(1)) << "keys in the text must not play";
  keys("ctrl+z");
  click("rule_demand:2");
  wait_for("rule_use:2", "avoidable");
  click("rule_avoid:2");
  wait_for("status", "won");
  EXPECT_EQ(report()["turn"], Value(5));
  keys("p");
  EXPECT_THAT(save_and_load().rules, ::testing::ElementsAre("", "must_use [ > agent | wall | ] -> [ | wall | agent ]"));
}

TEST_F(RulesWindow, AnUnknownNameIsCorrectedOrBecomesAPiece) {
  Level level = board({"@.E", "..."});
  level.rules = {"[ statue coinn ] -> [ statue ]"};
  open(level);
  click("rules.new_piece");
  click("menu:solid_piece");
  click("rules.change");
  wait_for("minimum", 2);
  click(Cell{1, 0});
  wait_for("minimum", 4);
}

TEST_F(RulesWindow, AProblemLeadsToItsPlaceInTheText) {
  Level level = board({"@$E"});
  level.rules = {"( \u05e7\u05d9\u05e8 \U0001F600 )", "[ > agent | ox ] -> cancel"};
  open(level);
  click("rules.close");
  EXPECT_FALSE(has("rules.text"));
  click("panel:Problems");
  wait_for("problems", 1);
  click("problem:0");
  type("b");
  wait_for("problems", 0);
  keys("ctrl+Home ctrl+Right");
  set_layout({"ru"});
  keys("space 52");  // Where a US keyboard has Z.
  set_layout({"us"});
  EXPECT_THAT(save_and_load().rules,
              ::testing::ElementsAre("( \u044f \u05e7\u05d9\u05e8 \U0001F600 )", "[ > agent | box ] -> cancel"));
}

}  // namespace
}  // namespace gridwright::testing
