#include <gtest/gtest.h>

#include "engine/formats/level_json.hpp"
#include "engine/interchange/puzzlescript/game.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/pictured_game.hpp"
#include "tests/window/editor_driver.hpp"

namespace gridwright::testing {
namespace {

class ScreensWindow : public ::testing::Test, public EditorDriver {};

TEST_F(ScreensWindow, OnlyPlainPlayIsFramed) {
  const Level level = must(puzzlescript::read_game(kPicturedGame, standard_catalog())).levels.at(0);
  start({folder.write("level.json", write_level(level))});
  EXPECT_EQ(report()["screen_lines"], Value::list({2, 1}));
  keys("p");
  EXPECT_EQ(report()["screen"], Value::list({0, 0, 2, 1}));
  keys("Right");
  EXPECT_EQ(report()["screen"], Value::list({2, 0, 2, 1}));
  EXPECT_EQ(report().find("screen_lines"), nullptr);
  keys("F3");
  EXPECT_EQ(report().find("screen"), nullptr);
  EXPECT_EQ(report()["screen_lines"], Value::list({2, 1}));
}

}  // namespace
}  // namespace gridwright::testing
