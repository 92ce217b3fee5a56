#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/core/searches.hpp"
#include "app/editor/workspace/campaign.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "tests/editor/editing.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::editor {
namespace {

class FirstStart : public ::testing::Test {
 protected:
  void run(const std::string& id) {
    ASSERT_TRUE(run_command(editor, id)) << id;
    editor.settle();
  }
  void paint(const char* prefab, Cell from, Cell to) {
    editor.toolbox.choose_brush(EntitySpec::of(prefab));
    drag(editor.toolbox, editor.tab()->document, from, to);
    editor.settle();
    editor.settle();
  }
  void paint_a_level() {
    run("help.guide");
    paint("agent", {1, 1}, {1, 1});
    paint("exit", {3, 1}, {3, 1});
    paint("wall", {5, 4}, {5, 5});
  }
  void play(const std::vector<Action>& actions) {
    for (const Action action : actions) run("play." + std::string(action_name(action)));
  }
  std::string step() const { return editor.guide.step_name(); }
  std::string pointed_at() const { return editor.guide.advice(editor).controls.at(0); }

  testing::TemporaryFolder home;
  Editor editor{{home / "config", home / "state", {}, {}}, standard_catalog()};
};

TEST_F(FirstStart, TheGuideIsOfferedUntilItIsTakenOrSkipped) {
  EXPECT_EQ(step(), "closed");
  editor.guide.offer(editor.settings);
  EXPECT_EQ(step(), "offered");
  editor.guide.close(editor);
  editor.guide.offer(editor.settings);
  EXPECT_EQ(step(), "closed");
  run("help.guide");
  EXPECT_EQ(step(), "agent");
}

TEST_F(FirstStart, TheGuideWaitsForEachStepToBeDone) {
  run("help.guide");
  EXPECT_EQ(pointed_at(), "brush:agent");
  paint("coin", {2, 2}, {2, 2});
  EXPECT_EQ(step(), "agent");
  run("file.new");
  paint("agent", {2, 2}, {2, 2});
  EXPECT_EQ(step(), "agent") << "that is another level";
  EXPECT_TRUE(editor.guide.advice(editor).is_elsewhere);

  paint_a_level();
  run("play.toggle");
  play({Action::right});
  EXPECT_EQ(step(), "play");
  play({Action::right});
  run("play.stop");
  EXPECT_EQ(step(), "solve") << "the search that runs by itself does not count";
  run("level.solve");
  editor.settle();
  run("level.watch_solution");
  EXPECT_EQ(step(), "watch");
  run("debug.end");
  EXPECT_EQ(step(), "rewind");
  run("debug.previous_turn");
  EXPECT_EQ(step(), "inside");
  run("debug.next_system");
  run("file.export");
  Exporting& exporting = editor.searches->exporting;
  for (const auto& [place, then] :
       {std::pair(home.write("file", "") + "/level.json", "ship"), std::pair(home / "level.json", "finished")}) {
    exporting.options.destination = place;
    exporting.start();
    editor.settle();
    editor.settle();
    EXPECT_EQ(step(), then);
  }
}

TEST_F(FirstStart, TheGuideSaysWhenTheWayIsWalledOffAndEndsWithItsLevel) {
  paint_a_level();
  EXPECT_EQ(pointed_at(), "play.toggle");
  paint("wall", {2, 1}, {2, 5});
  EXPECT_EQ(pointed_at(), "edit.undo");
  editor.remove_tab(*editor.tab());
  editor.settle();
  EXPECT_EQ(step(), "closed");
}

TEST_F(FirstStart, TheCampaignIsPlayedInOrderAndItsStarsAreKept) {
  ASSERT_GT(campaign_levels().size(), 1U);
  run("campaign.continue");
  for (std::size_t place = 0; place < campaign_levels().size(); ++place) {
    ASSERT_EQ(place_in_campaign(editor), place);
    ASSERT_EQ(campaign_level_to_play(editor.settings), place);
    const BundledLevel& level = campaign_levels()[place];
    for (const Action action : level.level.solution.value())
      run_command(editor, "play." + std::string(action_name(action)));
    EXPECT_EQ(stars_earned(editor.settings, level), 3) << level.stem;
    EXPECT_EQ(run_command(editor, "campaign.next"), place + 1 < campaign_levels().size());
  }
  EXPECT_EQ(editor.tabs().size(), 1U);
  editor.shut_down();
  EXPECT_EQ(load_settings(home / "config/settings.json").campaign_stars, editor.settings.campaign_stars);
}

TEST_F(FirstStart, AnEditedCampaignLevelEarnsNothingAndStaysOpen) {
  open_example(editor, campaign_levels().front().path);
  editor.tab()->document.edit("Rename", [](Draft& draft) { draft.level.name = "Mine"; });
  run("play.toggle");
  play(campaign_levels().front().level.solution.value());
  ASSERT_EQ(editor.tab()->play->state().status(), GameStatus::won);
  EXPECT_TRUE(editor.settings.campaign_stars.empty());
  run("campaign.next");
  EXPECT_EQ(editor.tabs().size(), 2U);
}

TEST(CommandHelp, IsThereForEveryCommand) {
  for (const Command& command : all_commands()) EXPECT_NE(command.help, "") << command.id;
}

}  // namespace
}  // namespace gridwright::editor
