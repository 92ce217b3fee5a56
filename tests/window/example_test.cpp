// The editor as examples/extending starts it.

#include <gtest/gtest.h>

#include "tests/window/editor_driver.hpp"

namespace gridwright::testing {
namespace {

TEST(ExampleEditor, PaintsInspectsSolvesAndTabulatesTheGamesOwnPieces) {
  EditorDriver editor;
  editor.program = {built_path("marsh"), "edit"};
  editor.start({editor.folder.write("gap.json", R"({"format": "gridwright-level", "version": 1, "width": 5, "height": 1,
    "objective": "exit", "legend": {".": ["floor"], "#": ["wall"], "E": ["floor", "exit"]}, "map": ["..##E"],
    "entities": [{"id": "hero", "at": [0, 0], "prefab": "agent"}]})")});
  editor.click("Marsh");
  editor.click("brush:toadstool");
  editor.click(Cell{1, 0});
  editor.keys("s");
  editor.click(Cell{1, 0});
  editor.fill("id", "pad");
  editor.fill("toadstool.hop", "3");
  editor.click("level.solve");
  editor.wait_for("minimum", 1);

  editor.keys("F3");
  editor.click("Join");
  editor.type("toad");
  editor.click("join:toadstool");
  editor.click("table.scenery");
  EXPECT_TRUE(editor.has("cell:pad:toadstool.hop"));
  editor.keys("Right");
  EXPECT_EQ(editor.report()["status"].text(), "won");
}

}  // namespace
}  // namespace gridwright::testing
