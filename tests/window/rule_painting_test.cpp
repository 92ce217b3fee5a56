#include <gmock/gmock.h>

#include "engine/formats/level_json.hpp"
#include "tests/support/boards.hpp"
#include "tests/window/editor_driver.hpp"

namespace gridwright::testing {
namespace {

class PaintingARule : public ::testing::Test, public EditorDriver {};

TEST_F(PaintingARule, PullingMakesALevelSolvable) {
  Level level = board({"#####", "$@E..", "#####"});
  level.objective.name = "push";
  start({folder.write("pull.json", write_level(level))});
  wait_for("verdict", "unsolvable");
  click("menu:Level");
  click("menu:rules.paint");
  type("box");
  keys("Escape");  // Leaves the search, and not the dialog.
  click("paint:brush:box");
  click("paint:before:2");
  click("paint:left");
  click("paint:before:1");
  click("Copy before to after");
  click("paint:after:2");
  const std::string pulling = "[ < agent | box ] -> [ < agent | < box ]";
  EXPECT_EQ(report()["painted_line"].text(), pulling);
  click("Add");
  wait_for("minimum", 2);
  EXPECT_THAT(save_and_load().rules, ::testing::ElementsAre(pulling));
}

}  // namespace
}  // namespace gridwright::testing
