#include <gtest/gtest.h>

#include "engine/base/json.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/wired_levels.hpp"
#include "tests/window/editor_driver.hpp"
#include "tests/window/level_text.hpp"

namespace gridwright::testing {
namespace {

/// The straight way to the exit crosses a spike. The row below is clear.
constexpr const char* kLevel = R"({
  "format": "gridwright-level", "version": 1, "name": "Spiked", "width": 5, "height": 2, "objective": "exit",
  "legend": {".": ["floor"]}, "map": [".....", "....."],
  "entities": [
    {"id": "hero", "at": [0, 0], "prefab": "agent"},
    {"id": "spike", "at": [2, 0], "prefab": "spike"},
    {"id": "coin", "at": [3, 1], "prefab": "coin"},
    {"at": [4, 0], "prefab": "exit"}
  ]})";

class Debugging : public ::testing::Test, public EditorDriver {
 protected:
  void SetUp() override {
    start({folder.write("spiked.json", kLevel)});
    keys("F3");
  }

  std::int64_t number(const char* key) const { return report()[key].integer().value_or(-1); }
};

TEST_F(Debugging, RunsToABreakpointOnHealthAsksWhyRewindsAndTakesAnotherBranch) {
  keys("Right Right Right r");
  click("panel:Entity");
  click("break:health");
  EXPECT_TRUE(has("breakpoint:0"));

  click("debug.run");
  EXPECT_EQ(number("turn_at_cursor"), 2);
  EXPECT_TRUE(report()["mid_turn"].flag());

  click("why:health");
  ASSERT_TRUE(has("write:0"));
  EXPECT_FALSE(has("write:1"));
  keys("End");
  EXPECT_EQ(number("turn_at_cursor"), 3);
  click("write:0");
  EXPECT_EQ(number("turn_at_cursor"), 2);

  click("debug.previous_turn");
  EXPECT_EQ(number("turn_at_cursor"), 1);
  keys("Down Right Right Right Up");
  EXPECT_EQ(report()["status"].text(), "won");
  EXPECT_EQ(number("branches"), 2);
  EXPECT_EQ(number("branch"), 1);
  EXPECT_FALSE(has("write:0")) << "nothing hurts on this branch";

  click("branch:0");
  EXPECT_EQ(number("turn_at_cursor"), 3) << "the first branch is kept";
  EXPECT_EQ(number("steps"), 0);
}

TEST_F(Debugging, ARowMarksItsEntityOnTheCanvasAndTheReverse) {
  click("row:coin");
  EXPECT_EQ(report()["marked"].text(), "coin");
  click(Cell{2, 0});
  EXPECT_EQ(report()["marked"].text(), "spike");
  EXPECT_EQ(report()["controls"]["marked_row"], report()["controls"]["row:spike"]);

  click("cell:hero:x", kRight);
  click("menu:watch");
  keys("Right Right");
  EXPECT_TRUE(has("plot:position.x"));
  click("Join");
  click("join:health");
  EXPECT_TRUE(has("cell:hero:health.health"));
  EXPECT_FALSE(has("row:spike"));
}

TEST_F(Debugging, WhatIsCarriedCanBeFollowedFromItsHolder) {
  keys("Down Right Right Right e");
  click("panel:Entity");
  click("held:0");
  EXPECT_EQ(report()["marked"].text(), "coin");
}

TEST_F(Debugging, AddsEveryKindOfBreakpointAndRunsBothWays) {
  keys("Right Right Right Right r");
  for (const std::string kind :
       {"A field changes", "A condition becomes true", "An entity enters a cell", "An entity is made",
        "An entity is removed", "A system writes", "The game is lost", "The game is won"}) {
    click("Add...");
    click("kind");
    click("kind:" + kind);
    if (has("condition")) fill("condition", "health.current < 5");
    click("Add breakpoint");
    ASSERT_TRUE(has("breakpoint:0")) << kind;
    if (kind != "The game is won") click("remove_breakpoint:0");
  }
  click(Cell{1, 0}, kRight);
  click("menu:break_on_cell");
  keys("F8");
  EXPECT_EQ(number("turn_at_cursor"), 1);
  keys("F8");
  EXPECT_EQ(report()["status"].text(), "won");
  keys("shift+F8");
  EXPECT_EQ(number("turn_at_cursor"), 1);
}

TEST_F(Debugging, StepsBySystemTriesAWhatIfAndCompares) {
  keys("Right shift+F11");
  EXPECT_TRUE(report()["mid_turn"].flag());
  keys("F11 c");
  EXPECT_FALSE(report()["mid_turn"].flag());

  click("panel:Entity");
  drag("what_if:position.y", "break:position");
  EXPECT_TRUE(report()["what_if"].flag());
  click("panel:Compare");
  EXPECT_TRUE(has("difference:hero position"));
  keys("z");
  EXPECT_FALSE(report()["what_if"].flag());
}

TEST_F(Debugging, AWhatIfTakesOnlyConfirmedText) {
  click("panel:Entity");
  const auto type_in_x = [&](const std::string& text) {
    point_at("what_if:position.x");
    xdotool({"click", "--repeat", "2", "--delay", "60", "1"});
    keys("ctrl+a");
    type(text);
    EXPECT_FALSE(report()["what_if"].flag()) << text;
  };
  type_in_x("3");
  keys("Escape");
  EXPECT_EQ(number("branches"), 1);
  type_in_x("3");
  keys("BackSpace 0 Return");
  EXPECT_EQ(number("branches"), 1);
  type_in_x("3");
  keys("Return");
  EXPECT_TRUE(report()["what_if"].flag());
  keys("Right");
  wait_for("status", "won");
}

class DebuggingLinks : public ::testing::Test, public EditorDriver {};

TEST_F(DebuggingLinks, AHalfTypedLinkIsNoWhatIf) {
  start({folder.write("portals.json", R"({"format": "gridwright-level", "version": 1, "width": 4, "height": 1,
    "entities": [{"at": [0, 0], "prefab": "agent"}, {"at": [3, 0], "prefab": "exit"},
      {"id": "a", "at": [1, 0], "prefab": "portal", "components": {"portal": {"pair": "b"}}},
      {"id": "b", "at": [2, 0], "prefab": "portal", "components": {"portal": {"pair": "a"}}}]})")});
  keys("F3");
  click("panel:Entity");
  click(Cell{1, 0});
  for (const char* key : {"Escape", "Return"}) {
    click("what_if:portal.pair");
    type("199");
    keys(key);
    EXPECT_EQ(report()["branches"], Value(1)) << key;
  }
  fill("what_if:portal.pair", "a");
  EXPECT_TRUE(report()["what_if"].flag());
}

TEST_F(Debugging, ReplaysOnTheEditedLevelAndReopensASavedPlay) {
  keys("Right Right Right Right Escape");
  click("brush:wall");
  click(Cell{3, 0});
  wait_for("differs_at", 3);
  click("panel:Last play");
  click("debug.resume");
  EXPECT_EQ(number("turn_at_cursor"), 3);
  EXPECT_TRUE(has("blocked:0"));

  keys("ctrl+alt+s");
  type(folder / "bug.json");
  keys("Return ctrl+alt+g");
  type(folder / "bug.gif");
  keys("Return");
  wait_for("exporting", false);
  const Result<std::string> gif = read_file(folder / "bug.gif");
  EXPECT_TRUE(gif && gif->starts_with("GIF89a"));

  keys("ctrl+o");
  type(folder / "bug.json");
  keys("Return");
  EXPECT_EQ(number("tabs"), 2);
  EXPECT_EQ(number("turn_at_cursor"), 3);
  keys("ctrl+shift+n");
  EXPECT_EQ(report()["title"].text(), "Spiked at turn 3");
  EXPECT_TRUE(report()["modified"].flag());
}

constexpr int kWheelDown = 5;

class Consequences : public ::testing::Test, public EditorDriver {};

TEST_F(Consequences, AreSteppedByWaveAndFollowedInTheCausalTree) {
  start({folder.write("chain.json", kChainLevel)});
  keys("p space Right Left Right alt+y");
  EXPECT_FALSE(has("cause:0")) << "the box was on the plate already";
  keys("r F9 F9");
  click("cause:1");
  EXPECT_TRUE(report()["mid_turn"].flag());
  EXPECT_EQ(report()["marked"].text(), "box");
  click("debug.next_wave");
  EXPECT_TRUE(has("wave:2"));
  keys("shift+F12 shift+F12");
  EXPECT_TRUE(report()["mid_turn"].flag()) << "between the push and the first wave";
  keys("shift+F12");
  EXPECT_EQ(report()["turn_at_cursor"], Value(1));
  EXPECT_FALSE(report()["mid_turn"].flag());
}

TEST_F(Consequences, ThatNeverSettleHaveTheirTurnTakenBack) {
  start({folder.write("restless.json", kRestlessLevel)});
  keys("p Right y");
  EXPECT_EQ(report()["turn"], Value(0));
  EXPECT_TRUE(has("blocked:0"));
  keys("Left Left");
  EXPECT_EQ(report()["status"].text(), "won");
}

class Inspecting : public ::testing::Test, public EditorDriver {};

TEST_F(Inspecting, MasksAreToggledByBitAndPrefabsChosenFromAList) {
  start({folder.write("fields.json", R"({
    "format": "gridwright-level", "version": 1, "width": 3, "height": 1, "objective": "exit",
    "legend": {".": ["floor"]}, "map": ["..."],
    "entities": [{"at": [0, 0], "prefab": "grate"}, {"at": [1, 0], "prefab": "trigger"}, {"at": [2, 0], "prefab": "agent"}]})")});
  keys("s");
  click(Cell{0, 0});
  click("collision.into:3");
  click("collision.from:2", kRight);
  click(Cell{1, 0});
  for (int notch = 0; notch < 3 && !has("trigger.spawn"); ++notch) click("trigger.when", kWheelDown);
  click("trigger.spawn");
  type("box");
  click("trigger.spawn:box");
  const Level edited = save_and_load();
  EXPECT_EQ(top_at(edited, {0, 0}).components["collision"], Value::object({{"from", 2}, {"into", 5}}));
  EXPECT_EQ(top_at(edited, {1, 0}).components["trigger"]["spawn"], Value("box"));
}

TEST_F(Inspecting, AGuardsTreeIsEditedAndTheDebuggerShowsHowItChose) {
  start({folder.write("guard.json", R"({
    "format": "gridwright-level", "version": 1, "width": 5, "height": 1, "objective": "exit",
    "legend": {".": ["floor"]}, "map": ["....."],
    "entities": [
      {"at": [0, 0], "components": {"guard": {"behaviour": {"first": ["patrol", "return", "wait"]}}}},
      {"at": [3, 0], "prefab": "agent"}, {"at": [4, 0], "prefab": "exit"}]})")});
  keys("s");
  click(Cell{0, 0});
  click("component:guard", kWheelDown);
  click("component:guard", kWheelDown);
  click("remove:node.1");
  click("up:node.1");
  for (const char* control : {"node.0", "node_menu:Change to", "node_menu:chase", "node.0", "node_menu:Put inside",
                              "node_menu:if sees_target", "node.0", "node_menu:Add else", "node_menu:flee"})
    click(control);
  EXPECT_EQ(report()["steps"], Value(5));
  keys("ctrl+z");
  const Level edited = save_and_load();
  EXPECT_EQ(to_json(top_at(edited, {0, 0}).components["guard"]["behaviour"]),
            R"({"first": [{"if": "sees_target", "then": "chase"}, "patrol"]})");

  keys("F3 Left");
  click("panel:Guard");
  EXPECT_TRUE(has("thought:if sees_target:yes"));
  EXPECT_TRUE(has("thought:then chase:chosen"));
}

}  // namespace
}  // namespace gridwright::testing
