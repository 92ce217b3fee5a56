#include <gtest/gtest.h>

#include "engine/interchange/project_files.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/large_project.hpp"
#include "tests/window/editor_driver.hpp"

namespace gridwright::testing {
namespace {

class ProjectTable : public ::testing::Test, public EditorDriver {};

TEST_F(ProjectTable, LevelsAreDraggedSortedFoundAndOpened) {
  const std::string path = write_large_project(folder / "game", 5);
  const std::vector<ListedLevel> listed = must(load_project(path))->levels;
  start({path});
  wait_for("measured", 5);
  drag("level:1", "level:3");
  keys("ctrl+s");
  EXPECT_EQ(must(load_project(path))->levels, std::vector({listed[1], listed[2], listed[0], listed[3], listed[4]}));

  click("column:order");
  keys("Home");
  EXPECT_EQ(report()["selected_levels"].text(), listed[4].file);
  click("plot");
  EXPECT_EQ(report()["selected_levels"].text(), listed[0].file);
  click("level:2", kRight);
  click("menu:project.duplicate");
  EXPECT_EQ(report()["levels"], Value(6));
  fill("level_search", "copy");
  EXPECT_TRUE(has("level:3"));
  EXPECT_FALSE(has("level:2"));
  keys("Return");
  EXPECT_TRUE(report()["title"].text().ends_with(" copy"));
}

TEST_F(ProjectTable, ANewProjectTellsInALevelsTabWhatARuleBroke) {
  start();
  click("file.new_project");
  click("template:boxes");
  click("project_folder");
  keys("ctrl+a");
  type(folder.path());
  fill("project_name", "Crates");
  wait_for("project", "Crates");
  click("level:1");
  keys("Return");
  ASSERT_TRUE(write_file(folder / "crates/rules.txt",
                         must(read_file(folder / "crates/rules.txt")) + "\n[ > agent | box ] -> cancel\n"));
  wait_for("affected", 2);
  const std::string first = report()["title"].text();
  click("effects");
  click("effect:0:2");
  EXPECT_NE(report()["title"].text(), first);
  EXPECT_EQ(report()["tabs"], Value(2));
}

}  // namespace
}  // namespace gridwright::testing
