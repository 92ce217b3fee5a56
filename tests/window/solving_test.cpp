#include <gtest/gtest.h>

#include "engine/formats/level_json.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/window/editor_driver.hpp"

namespace gridwright::testing {
namespace {

class SolverWindow : public ::testing::Test, public EditorDriver {
 protected:
  void open(const Level& level) { start({folder.write("level.json", write_level(level))}); }
  std::int64_t number(const char* key) const { return report()[key].integer().value_or(-1); }
};

TEST_F(SolverWindow, MarksTheTurnThatLostTheWinAndHintsTheWayFromBeforeIt) {
  Level level = board({".....", "@$.E.", "....."});
  level.objective = {"push"};
  open(level);
  keys("F3 Down Right Up Right Right");
  wait_for("fatal_turn", 3);
  click("fatal_turn");
  EXPECT_EQ(number("turn_at_cursor"), 3);
  keys("h");
  wait_for("hint", "unsolvable");
  keys("z h");
  wait_for("hint", "solved");
  keys("shift+h shift+h shift+h shift+h");
  wait_for("status", "won");
  EXPECT_EQ(number("turn"), 6);
}

TEST_F(SolverWindow, StoresAWinFromTheCardThatAnnouncesIt) {
  open(board({"@.E", "..."}));
  wait_for("verdict", "solved");
  keys("p Down Right Right Up");
  wait_for("status", "won");
  click("ending:level.store_play");
  EXPECT_EQ(number("steps"), 1);
  EXPECT_FALSE(has("ending:level.store_play"));
  keys("p");
  const Level level = save_and_load();
  EXPECT_EQ(level.solution, actions("drru"));
  EXPECT_EQ(level.stars, suggest_stars(2));
}

TEST_F(SolverWindow, AppliesASuggestionMarksAPieceFromItsMenuAndGenerates) {
  open(board({"@#E.", ".#.^"}));
  wait_for("verdict", "unsolvable");
  click("suggest.solvable");
  wait_for("searching", false);
  click("suggestion:0");
  wait_for("verdict", "solved");
  EXPECT_EQ(number("steps"), 1);

  keys("s");
  click(Cell{3, 1});
  click(Cell{3, 1}, kRight);
  click("menu:intent.toggle");
  EXPECT_EQ(number("steps"), 2);
  wait_for("searching", false);
  EXPECT_TRUE(has("intent.watch"));
  keys("ctrl+h");
  EXPECT_FALSE(has("intent.watch"));
  EXPECT_EQ(report().find("verdict"), nullptr);

  keys("ctrl+g");
  fill("generate.Count", "2");
  click("Generate");
  wait_for("searching", false);
  click("generated:1");
  EXPECT_EQ(number("tabs"), 2);
}

TEST_F(SolverWindow, RefusesToExportAnUnsolvableLevelUntilThatIsAllowed) {
  open(board({"@#E"}));
  keys("ctrl+e");
  click("Export");
  wait_for("export", "refused");
  EXPECT_FALSE(load_level(folder / "export/level.json"));
  click("export.Unsolvable");
  click("Export");
  wait_for("export", "written");
  EXPECT_FALSE(must(load_level(folder / "export/level.json")).minimum);
}

}  // namespace
}  // namespace gridwright::testing
