#include <gtest/gtest.h>

#include "engine/formats/level_json.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/playtest_text.hpp"
#include "tests/window/editor_driver.hpp"

namespace gridwright::testing {
namespace {

class PlaytestsWindow : public ::testing::Test, public EditorDriver {};

TEST_F(PlaytestsWindow, AFatalMoveLeadsFromTheOverviewToTheTimeline) {
  Level level = board({"@$.E", ".#.#", "...#"});
  level.name = "Cellar";
  folder.write("cellar.json", write_level(level));
  const TemporaryFolder mail;
  start({folder.path(), mail.write("a.playtest.json", playtest_text(level, "100%s ##a", "right right down :restart")),
         mail.write("b.playtest.json", playtest_text(level, "100%s ##b", "down up right right down"))});
  wait_for("playtest_attempts", 2);
  click("playtest_level:1");
  wait_for("fatal_marks", 1);
  EXPECT_TRUE(has("attempt:2"));
  click("fatal:1");
  wait_for("debugging", true);
  const Value first = report()["turn_at_cursor"];
  click("fatal:1");
  wait_for("turn_at_cursor", first == Value(1) ? 3 : 1);
}

}  // namespace
}  // namespace gridwright::testing
