// Faults of the window, each by the shortest way to it.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <imgui_internal.h>
#include <unistd.h>

#include "app/editor/commands/command.hpp"
#include "app/editor/core/searches.hpp"
#include "engine/platform/files.hpp"
#include "tests/monkey/guarded_memory.hpp"
#include "tests/monkey/rig.hpp"
#include "tests/monkey/sandbox.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

/// With the level open in the editor.
void expect_clean(const Level& level, const std::function<void(Rig&, editor::Tab&)>& body) {
  if (!Sandbox::is_possible()) GTEST_SKIP() << "this kernel has no Landlock";
  const Sandbox::Ending ending = Sandbox().run([&] {
    Rig rig;
    editor::Tab& tab = rig.editor().add_tab(level);
    rig.settle();
    body(rig, tab);
  });
  EXPECT_TRUE(ending.is_clean) << ending.log;
}

TEST(Findings, TheReachOverlayHidesWithTheVerdict) {
  expect_clean(board({"@.#E"}), [](Rig& rig, editor::Tab& /*tab*/) {
    rig.click("overlay.reach");
    rig.settle();
    EXPECT_EQ(rig.report()["reach"], Value(2));
    rig.key("Ctrl+H");
    EXPECT_TRUE(rig.report()["reach"].is_null());
    rig.key("F6");
    EXPECT_EQ(rig.report()["reach"], Value(2));
  });
}

TEST(Findings, SuggestionsLeaveLockedLayersAlone) {
  expect_clean(board({"@.#E"}), [](Rig& rig, editor::Tab& /*tab*/) {
    using Kind = Suggestion::Kind;
    const editor::Suggester& suggester = rig.editor().searches->suggester;
    const auto suggest = [&] {
      editor::run_command(rig.editor(), "suggest.solvable");
      rig.settle();
      std::vector<Kind> kinds;
      for (const Suggestion& each : (*suggester.advice())->suggestions.best) kinds.push_back(each.kind);
      return kinds;
    };
    EXPECT_THAT(suggest(), ::testing::IsSupersetOf({Kind::remove_wall, Kind::move_piece}));
    rig.click("lock:Terrain");
    EXPECT_EQ(suggester.advice(), nullptr);
    EXPECT_THAT(suggest(), ::testing::ElementsAre(Kind::move_piece));
    rig.click("lock:Items");
    rig.click("lock:Actors");
    suggest();
    EXPECT_EQ((*suggester.advice())->suggestions.edits, 0U);
  });
}

TEST(Findings, ALongRunToABreakpointGoesOnBetweenFramesAndCanBePaused) {
  expect_clean(board({"@..E"}), [](Rig& rig, editor::Tab& tab) {
    std::vector<Action> moves(2000, Action::wait);
    moves[1000] = Action::right;
    rig.key("F5");
    editor::PlaySession& play = *tab.play;
    play.timeline().load(moves, "long");
    play.go_to({play.timeline().cursor().branch, 0});
    play.debugger().breakpoints().push_back({.kind = Breakpoint::Kind::enters_cell, .cell = {1, 0}});
    const auto run = [&](const char* key) {
      rig.key(key);
      EXPECT_TRUE(play.is_playing_back());
      while (play.is_playing_back()) rig.idle(1);
      return play.timeline().cursor().turn;
    };
    rig.key("F8");
    rig.key("K");
    rig.idle(5);
    EXPECT_FALSE(play.is_playing_back());
    EXPECT_LT(play.timeline().cursor().turn, 1000);
    play.go_to({play.timeline().cursor().branch, 0});
    EXPECT_EQ(run("F8"), 1001);
    EXPECT_TRUE(play.debugger().hit());
    EXPECT_EQ(run("F8"), 2000);
    EXPECT_THAT(rig.editor().notices.back().text, ::testing::HasSubstr("No breakpoint was hit"));
    EXPECT_EQ(run("Shift+F8"), 1001);
    EXPECT_EQ(run("Shift+F8"), 0);
  });
}

TEST(Findings, UndoInAFieldDoesNotReachBackToTextThatItNoLongerHolds) {
  expect_clean(board({"@..E"}), [](Rig& rig, editor::Tab& /*tab*/) {
    const auto after = [&](const char* key) {
      rig.key(key);
      rig.idle(4);
      return ImGui::GetCurrentContext()->InputTextState.GetCursorPos();
    };
    after("Ctrl+O");
    rig.type("abc");
    rig.click("Cancel");
    after("Ctrl+O");
    EXPECT_EQ(after("Ctrl+Z"), 0);
    after("Ctrl+A");
    rig.type("de");
    EXPECT_EQ(after("End"), 2);
    EXPECT_LT(after("Ctrl+Z"), 2);
  });
}

TEST(Findings, AWriteOutsideABlockOfImGuisIsNoticed) {
  if (!Sandbox::is_possible()) GTEST_SKIP() << "this kernel has no Landlock";
  for (const int index : {-1, 0, 9, 10}) {
    const Sandbox sandbox;
    const Sandbox::Ending ending = sandbox.run([index] {
      dup2(creat("complaint", 0600), STDERR_FILENO);
      guard_imgui_memory();
      auto* block = static_cast<char*>(ImGui::MemAlloc(10));
      block[index] = 0;
      ImGui::MemFree(block);
    });
    const bool is_inside = index >= 0 && index < 10;
    EXPECT_EQ(ending.is_clean, is_inside) << index;
    EXPECT_EQ(must(read_file(sandbox.path() + "/complaint")).starts_with("something wrote outside"), !is_inside)
        << index;
  }
}

}  // namespace
}  // namespace gridwright::testing
