#include <gtest/gtest.h>

#include "engine/base/json.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/level/validate.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"
#include "tests/window/editor_driver.hpp"
#include "tests/window/level_text.hpp"

namespace gridwright::testing {
namespace {

/// Each test begins on a new level: 12 by 9, with walls round it.
class Building : public ::testing::Test, public EditorDriver {
 protected:
  void SetUp() override {
    start();
    click("file.new");
  }

  void place(const std::string& brush, Cell cell) {
    click("brush:" + brush);
    click(cell);
  }
};

TEST_F(Building, AChainOfMachinesIsBuiltByMouseAlone) {
  click("brush:wall");
  drag(Cell{6, 1}, Cell{6, 7});
  place("agent", {1, 2});
  place("box", {2, 2});
  place("exit", {9, 2});
  click("Motion");
  click("brush:conveyor");
  click("Turn the brush");
  drag(Cell{3, 2}, Cell{3, 3});
  click("Machines");
  place("plate", {3, 4});
  place("laser", {1, 6});
  place("receiver", {5, 6});
  place("gate", {6, 2});
  click("tool.link");
  drag(Cell{5, 6}, Cell{6, 2});
  drag(Cell{3, 4}, Cell{1, 6});
  wait_for("problems", 0);
  click("level.solve");
  wait_for("minimum", 9);
  click("level.watch_solution");
  wait_for("status", "won");
  keys("Escape");

  const Level level = save_and_load();
  const auto components_at = [&](Cell cell) { return level.board.at(cell).specs().back().components; };
  EXPECT_EQ(components_at({3, 3})["conveyor"]["facing"].text(), "down");
  EXPECT_EQ(components_at({1, 6})["powered"]["channel"].text(), "a");
  EXPECT_EQ(components_at({6, 2})["powered"]["channel"].text().size(), 4U);
}

TEST_F(Building, PlayShowsCountersAndMessages) {
  place("agent", {1, 2});
  place("exit", {6, 2});
  click("Machines");
  place("energy", {0, 0});
  place("trigger", {2, 2});
  click("tool.select");
  click(Cell{2, 2});
  fill("trigger.message", "Mind the step");
  keys("p Right");
  EXPECT_EQ(report()["message"], Value("Mind the step"));
  EXPECT_TRUE(has("counter:energy: 9, and a step costs 1"));
}

TEST_F(Building, PaintsPlaysSolvesAndSavesALevelThatTheCommandLineReads) {
  click("brush:wall");
  drag(Cell{4, 1}, Cell{4, 7});
  place("agent", {1, 2});
  place("key", {2, 2});
  place("door", {4, 2});
  place("exit", {6, 2});
  wait_for("problems", 0);

  keys("p Right e Right f Right Right Left z Right");
  EXPECT_EQ(report()["status"].text(), "won");
  EXPECT_EQ(report()["turn"].integer(), 7);
  keys("r");
  EXPECT_EQ(report()["turn"].integer(), 0);
  keys("p");
  EXPECT_EQ(report()["steps"].integer(), 5) << "playing must not edit";

  click("level.solve");
  wait_for("minimum", 7);
  click("level.watch_solution");
  wait_for("status", "won");
  keys("Escape");
  click("level.store_proof");
  keys("ctrl+s");
  type(folder / "mine");
  keys("Return");
  EXPECT_FALSE(report()["modified"].flag());

  const Level level = must(load_level(folder / "mine.json"));
  EXPECT_EQ(top_letters(level), R"(
############
#...#......#
#ak.d.e....#
#...#......#
#...#......#
#...#......#
#...#......#
#...#......#
############
)");
  EXPECT_EQ(level.minimum, 7);
  EXPECT_EQ(level.stars, (StarThresholds{10, 13}));
  EXPECT_EQ(
      Process({built_path("gridwright"), "solve", "--json", folder / "mine.json"}, {}, folder / "solved").wait().status,
      0);
  EXPECT_EQ(must(read_json_file(folder / "solved"))["minimum"].integer(), 7);
}

TEST_F(Building, EachPaintingToolDoesItsJobInOneUndoStep) {
  keys("shift+r");
  drag(Cell{1, 1}, Cell{4, 4});
  keys("f");
  click("brush:coin");
  click(Cell{2, 2});
  keys("l");
  click("brush:lava");
  drag(Cell{6, 1}, Cell{9, 4});
  keys("r 5");
  drag(Cell{6, 6}, Cell{8, 7});
  keys("e");
  click(Cell{7, 6});
  keys("b");
  click(Cell{8, 7}, kRight);
  keys("i");
  click(Cell{2, 2});
  drag(Cell{1, 6}, Cell{4, 6});
  click(Cell{6, 1}, kLeft, "alt");
  keys("shift+x");
  click(Cell{1, 7});
  EXPECT_EQ(report()["steps"].integer(), 8);
  EXPECT_EQ(top_letters(save_and_load()), R"(
############
#####.l....#
##cc#..l...#
##cc#...l..#
#####....l.#
#..........#
#cccc.b.b..#
#l....bb..l#
############
)");

  keys("ctrl+z ctrl+z ctrl+z");
  keys("ctrl+y");
  keys("ctrl+shift+z");
  EXPECT_EQ(report()["steps"].integer(), 7);
  click("panel:History");
  click("step:6");
  EXPECT_EQ(report()["steps"].integer(), 6);
}

TEST_F(Building, SelectsMovesDuplicatesAndTurnsPieces) {
  place("patrol", {2, 2});
  place("coin", {3, 2});
  click(Cell{9, 7});
  keys("s");
  drag(Cell{1, 2}, Cell{3, 2});
  EXPECT_EQ(report()["selected"].integer(), 5);
  drag(Cell{2, 2}, Cell{2, 4});
  drag(Cell{2, 4}, Cell{7, 4}, kLeft, "ctrl");
  keys("z");
  keys("w");
  click(Cell{9, 7});
  EXPECT_EQ(report()["selected"].integer(), 3);
  keys("Right");

  const Level level = save_and_load();
  EXPECT_EQ(top_letters(level), R"(
############
#..........#
#..........#
#..........#
#.m.c..m...#
#.......c..#
#..........#
#.........c#
############
)");
  EXPECT_EQ(top_at(level, {7, 4}).components["moving"]["axis"].text(), "vertical");
  EXPECT_TRUE(top_at(level, {2, 4}).components["moving"]["axis"].is_null());
}

TEST_F(Building, LinksAreMadeByDragging) {
  place("agent", {1, 1});
  place("exit", {10, 7});
  place("monster", {9, 1});
  for (const Cell cell : {Cell{2, 3}, Cell{8, 3}, Cell{5, 5}}) place("portal", cell);
  for (const int x : {2, 3}) place("key", {x, 6});
  for (const int x : {7, 8}) place("door", {x, 6});
  keys("k");
  drag(Cell{9, 1}, Cell{1, 1});
  drag(Cell{5, 5}, Cell{2, 3});
  drag(Cell{3, 6}, Cell{8, 6});

  const Level level = save_and_load();
  EXPECT_EQ(top_at(level, {9, 1}).components["pathfinding"]["target"].text(), "agent");
  EXPECT_EQ(top_at(level, {1, 1}).id, "agent");
  EXPECT_EQ(top_at(level, {2, 3}).components["portal"]["pair"], top_at(level, {5, 5}).id);
  EXPECT_EQ(top_at(level, {3, 6}).components["key"]["key_id"].text().size(), 4U);
  EXPECT_EQ(top_at(level, {8, 6}).components["locked"]["key_id"], top_at(level, {3, 6}).components["key"]["key_id"]);

  // The portal that lost its pair is a problem, and a click on that selects it.
  wait_for("problems", 1);
  click("problem:0");
  keys("Delete");
  wait_for("problems", 0);
}

TEST_F(Building, TheInspectorEditsComponentsAndShortcutsWaitWhileTyping) {
  place("agent", {2, 2});
  keys("s");
  click(Cell{2, 2});
  fill("id", "bex prf");
  EXPECT_EQ(report()["tool"].text(), "select");
  EXPECT_TRUE(report()["status"].is_null());
  fill("health.health", "3");
  click("tag:collidable");
  click("inventory.add");
  click("inventory.add:key");
  click("inventory:0");
  fill("key.key_id", "red");
  click("back");
  click("add_component");
  click("add_component:colour");
  EXPECT_EQ(to_json(spec_to_value(top_at(save_and_load(), {2, 2}))),
            R"({"id": "bex prf", "prefab": "agent", "components": {"health": {"health": 3}, "collidable": null, )"
            R"("inventory": {"items": [{"prefab": "key", "components": {"key": {"key_id": "red"}}}]}, "colour": {}}})");
  click("reset:health.health");
  EXPECT_TRUE(top_at(save_and_load(), {2, 2}).components["health"].is_null());
}

TEST_F(Building, ShapeVerticesAreDragged) {
  const std::string path =
      folder.write("shape.json", R"({"format": "gridwright-level", "version": 1, "width": 4, "height": 4,
      "entities": [{"at": [1, 1], "components": {"shape": {"points": [[0, -0.4], [0.4, 0.4], [-0.4, 0.4]]}}}]})");
  keys("ctrl+o");
  type(path);
  keys("Return");
  keys("v");
  click(Cell{1, 1});
  drag(Vec2{1.5, 1.1}, Vec2{2.5, 0.5});
  drag(Vec2{1.5, 1.9}, Vec2{1.5, 2.5});
  EXPECT_EQ(to_json(top_at(save_and_load(), {1, 1}).components["shape"]["points"]),
            "[[1, -1], [0.4, 0.4], [0, 1], [-0.4, 0.4]]");
}

TEST_F(Building, DefinesAComponentAndAPrefabAndSetsTheLevelUp) {
  click("panel:Components");
  click("New component...");
  type("loot");
  keys("Return");
  click("Add field");
  fill("field.name", "gold");
  fill("field.default", "7");
  place("box", {3, 3});
  keys("s");
  click(Cell{3, 3});
  click("add_component");
  click("add_component:loot");
  click("edit.save_as_prefab");
  type("chest");
  keys("Return");
  place("chest", {5, 3});

  click("panel:Level");
  click("objective");
  click("objective:push");
  fill("seed", "42");
  click("level.resize");
  fill("Width", "8");

  const Level level = save_and_load();
  EXPECT_EQ(to_json(level.components), R"({"loot": {"fields": [{"name": "gold", "type": "int", "default": 7}]}})");
  EXPECT_EQ(to_json(spec_to_value(level.prefabs.at(0).spec)), R"({"prefab": "box", "components": {"loot": {}}})");
  EXPECT_EQ(top_at(level, {3, 3}), EntitySpec::of("chest"));
  EXPECT_EQ(top_at(level, {5, 3}), EntitySpec::of("chest"));
  EXPECT_EQ(level.objective.name, "push");
  EXPECT_EQ(level.seed, 42U);
  EXPECT_EQ(level.size(), (Size{8, 9}));
}

TEST_F(Building, PastesBetweenTwoLevels) {
  place("portal", {2, 2});
  click(Cell{4, 2});
  keys("s");
  drag(Cell{1, 2}, Cell{5, 2});
  keys("ctrl+c ctrl+n");
  EXPECT_EQ(report()["tabs"].integer(), 2);
  for (const int y : {4, 6}) {
    keys("ctrl+v");
    click(Cell{6, y});
  }
  const Level level = save_and_load();
  for (const int y : {4, 6}) EXPECT_EQ(top_at(level, {5, y}).components["portal"]["pair"], top_at(level, {7, y}).id);
  EXPECT_NE(top_at(level, {7, 4}).id, top_at(level, {7, 6}).id);
  EXPECT_EQ(first_error(validate(level, standard_catalog()))->message, "the level has no agent");
}

TEST_F(Building, TheWheelZoomsAtThePointerAndTheMiddleButtonOrSpacePans) {
  const auto board = [&](std::size_t part) { return report()["board"].items().at(part).number(); };
  const double zoom = board(2);
  const double pointer_x = board(0) + 2.5 * zoom;
  click(Cell{2, 2}, kWheelUp);
  EXPECT_GT(board(2), zoom);
  EXPECT_NEAR(board(0) + 2.5 * board(2), pointer_x, 2);
  const double left = board(0);
  drag(Cell{2, 2}, Cell{3, 2}, kMiddle);
  drag(Cell{2, 2}, Cell{3, 2}, kLeft, "space");
  EXPECT_NEAR(board(0), left + 2 * board(2), 3);
  EXPECT_EQ(report()["steps"].integer(), 0);
}

}  // namespace
}  // namespace gridwright::testing
