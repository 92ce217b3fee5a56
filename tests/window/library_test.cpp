#include <gmock/gmock.h>

#include "engine/formats/level_json.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/window/editor_driver.hpp"

namespace gridwright::testing {
namespace {

class LibraryWindow : public ::testing::Test, public EditorDriver {
 protected:
  void search_library(const std::string& words) {
    click("menu:Level");
    click("menu:rules.library");
    type(words);
  }
};

TEST_F(LibraryWindow, AddsAMechanicToPaintWithAndOpensADemo) {
  start({folder.write("level.json", write_level(board({"@...E"})))});
  wait_for("minimum", 4);
  search_library("jump");
  EXPECT_FALSE(has("mechanic:pulling"));
  click("mechanic:jumping");
  click("Add to this level");
  EXPECT_EQ(report()["steps"], 1);
  EXPECT_TRUE(has("brush:peg"));
  click(Cell{1, 0});
  wait_for("minimum", 3);

  search_library("jumping");
  keys("Return");
  EXPECT_EQ(report()["steps"], 2) << "it is not added twice";
  click("Open demo");
  EXPECT_EQ(report()["tabs"], 2);
  wait_for("minimum", 20);
}

}  // namespace
}  // namespace gridwright::testing
