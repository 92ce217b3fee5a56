#include "app/editor/core/searches.hpp"
#include "app/editor/solving/proof.hpp"
#include "app/editor/workspace/game_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/level/from_state.hpp"
#include "engine/play/goal_text.hpp"
#include "tests/editor/game_fixture.hpp"

namespace gridwright::editor {
namespace {

class GamePlaying : public GameFixture {
 protected:
  void play_game(const std::string& text, std::size_t place = 0) {
    open_game(text);
    open_map(place);
    ASSERT_TRUE(editor->start_play());
  }
  PlaySession& play() const { return *tab().play; }
  void press(std::string_view chords) const {
    for (const std::string_view chord : split(chords, ' ')) run_shortcut(*editor, std::string(chord));
  }
  std::string actions() const {
    Rows names;
    for (const Action action : play().recording().actions_to(play().timeline().cursor()))
      names.push_back(play().state().actions().name(action));
    return join(names, " ");
  }
  std::optional<Cell> cell_of(const std::string& object) const {
    std::optional<Cell> found;
    play().timeline().to_level().board.each_stack([&](Cell cell, const Stack& stack) {
      if (std::ranges::count(stack, object, &EntitySpec::prefab) > 0) found = cell;
    });
    return found;
  }
};

TEST_F(GamePlaying, OnlyPuzzleScriptsKeysAct) {
  play_game(with_rule("[ action Player ] -> [ Player ]"));
  press("X Space Enter E F . Down");
  EXPECT_EQ(actions(), "action action action down");
  EXPECT_THAT(own_action_commands(*editor), SizeIs(1));
  EXPECT_THAT(play().uses().spot_actions, IsEmpty());
}

TEST_F(GamePlaying, NoactionLeavesOnlyTheArrows) {
  play_game(std::string("noaction\n") + testing::kFerryGame);
  press("X Space Enter Down");
  EXPECT_EQ(actions(), "down");
}

TEST_F(GamePlaying, UndoSkipsIdleTurnsAndTakesBackARestart) {
  play_game(testing::kFerryGame);
  press("Down Right Down Down Z");
  EXPECT_EQ(actions(), "down");
  press("Right R");
  EXPECT_EQ(actions(), "");
  press("Z");
  EXPECT_EQ(cell_of("player"), (Cell{2, 1}));
  press("Z Z Z Right Right");
  EXPECT_EQ(play().state().status(), GameStatus::won);
  EXPECT_EQ(play().timeline().actions_used(), 2);
}

TEST_F(GamePlaying, ACheckpointOutlastsUndo) {
  play_game(with_rule("[ down Player ] -> checkpoint"));
  press("Down Z");
  EXPECT_EQ(cell_of("player"), (Cell{1, 0}));
  press("R");
  EXPECT_EQ(cell_of("player"), (Cell{1, 1}));
  EXPECT_EQ(actions(), "down undo restart");
  EXPECT_FALSE(is_plain_play(play().timeline()));
}

TEST_F(GamePlaying, AWinInARandomGameCannotBeStoredButIsExported) {
  play_game(with_rule("random [ Pier ] -> [ Pier ]"));
  press("Down R Down Z Right Right");
  editor->settle();
  EXPECT_EQ(actions(), "down restart down undo right right");
  EXPECT_EQ(verdict_text(tab().findings->proof()->solution), "Solvable in 2, no minimum");
  EXPECT_TRUE(is_withheld(find_command("level.store_play"), *editor));
  run("file.export");
  editor->searches->exporting.options.destination = folder / "out.json";
  editor->searches->exporting.start();
  editor->settle();
  EXPECT_EQ(must(*editor->searches->exporting.result()).front().stars, suggest_stars(2));
}

TEST_F(GamePlaying, ARealtimeGameTicksAndSaysWhyItHasNoMinimum) {
  play_game("realtime_interval 0.5\n" + with_rule("[ stationary Raft ] -> [ down Raft ]"));
  for (int i = 0; i < 2; ++i) let_a_second_pass();
  EXPECT_EQ(actions(), "wait");
  EXPECT_EQ(cell_of("raft"), (Cell{2, 1}));
  run("level.solve");
  editor->settle();
  EXPECT_EQ(verdict_text(tab().findings->proof()->solution), "No minimum");
  EXPECT_THAT(no_minimum_text(tab().findings->proof()->solution), HasSubstr("clock"));
}

TEST_F(GamePlaying, TheRoundsOfAnActionAreShownInTurn) {
  play_game("again_interval 0.9\n" + with_rule("[ Raft no Pier ] -> [ right Raft ] again"));
  const auto drawn_x = [&] {
    const Level drawn = from_state(play().drawn_state(), play().level(), standard_catalog());
    return drawn.board.at({3, 0}).size() > 1 ? 3 : 4;
  };
  press("Down");
  EXPECT_EQ(cell_of("raft"), (Cell{4, 0}));
  EXPECT_EQ(drawn_x(), 3);
  for (int i = 0; i < 2; ++i) let_a_second_pass();
  EXPECT_EQ(drawn_x(), 4);
}

TEST_F(GamePlaying, AProjectOfAGameShowsRoundsAtItsInterval) {
  open_game("again_interval 2\n" + with_rule("[ Raft no Pier ] -> [ right Raft ] again"));
  ASSERT_TRUE(run("file.convert_game"));
  take_dialog<FileRequest>().accept(folder / "project");
  OpenProject& project = *editor->projects().back();
  open_project_level(*editor, project, std::string(project.document->project().levels.at(0).file));
  ASSERT_TRUE(editor->start_play());
  press("Down");
  RoundShow show;
  show.start(play().timeline());
  show.advance(play().timeline(), 1.9);
  EXPECT_TRUE(show.is_on(play().timeline()));
  show.advance(play().timeline(), 10);
  EXPECT_FALSE(show.is_on(play().timeline()));
}

TEST_F(GamePlaying, MessagesGoalAndNextLevel) {
  play_game(replaced(with_rule("[ > Raft ] -> message Heave!"), "on Pier", "on Pier\nall Pier on Raft"));
  EXPECT_EQ(goal_steps(play().state()).at(1).text, "Cover every Pier with a Raft.");
  EXPECT_EQ(goal_steps(play().state()).at(0).text, "Get every Raft onto a Pier.");
  press("Right Right");
  EXPECT_THAT(messages_in_play(*editor), ElementsAre("Heave!"));
  press("N Right");
  EXPECT_EQ(tab().title(), "Level 2");
  EXPECT_THAT(messages_in_play(*editor), ElementsAre("Heave!", "All ashore."));
}

TEST_F(GamePlaying, GeneratedLevelsJoinTheGame) {
  open_game();
  open_map(0);
  editor->searches->generation.form.count = 2;
  editor->searches->generate();
  editor->settle();
  ASSERT_THAT(editor->searches->generation.levels(), SizeIs(2));
  editor->searches->save_generated();
  EXPECT_THAT(listed(), SizeIs(4));
  EXPECT_GT(saved().size(), std::string(testing::kFerryGame).size());
}

}  // namespace
}  // namespace gridwright::editor
