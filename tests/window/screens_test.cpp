#include <gtest/gtest.h>

#include "tests/support/boards.hpp"
#include "tests/support/pictured_game.hpp"
#include "tests/window/editor_driver.hpp"

namespace gridwright::testing {
namespace {

class ScreensWindow : public ::testing::Test, public EditorDriver {};

TEST_F(ScreensWindow, OnlyPlainPlayIsFramed) {
  start({folder.write("game.txt", std::string(kPicturedGame))});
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
