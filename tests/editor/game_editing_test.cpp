#include "app/editor/core/searches.hpp"
#include "app/editor/model/game_file.hpp"
#include "app/editor/model/resizing.hpp"
#include "app/editor/model/rule_painter.hpp"
#include "app/editor/workspace/game_actions.hpp"
#include "app/editor/workspace/level_list_actions.hpp"
#include "app/editor/workspace/palette.hpp"
#include "engine/render/texture_map.hpp"
#include "tests/editor/game_fixture.hpp"

namespace gridwright::editor {
namespace {

using testing::kFerryGame;
using ::testing::Not;

TEST_F(GameFixture, OpensAsAProjectWithEveryMinimum) {
  open_game();
  ASSERT_EQ(editor->shown_project(), &game());
  EXPECT_EQ(game().document->title(), "Ferry");
  game().survey->show({0, 1});
  editor->settle();
  EXPECT_EQ(game().survey->row(0).measures->minimum(), 2);
  EXPECT_EQ(game().survey->row(1).measures->minimum(), 1);
  EXPECT_EQ(open_map(0).level().message, "Cast off.\nMind the reef.");
  EXPECT_EQ(tab().title(), "Level 1");
  EXPECT_TRUE(open_path(*editor, path));
  EXPECT_THAT(editor->projects(), SizeIs(1));
  EXPECT_EQ(editor->settings.recent.front(), path);
}

TEST_F(GameFixture, SavingKeepsEveryByteThatWasNotEdited) {
  std::string text = "\xEF\xBB\xBF";
  for (const char letter : std::string(kFerryGame)) text += letter == '\n' ? "\r\n" : std::string(1, letter);
  open_game(text);
  open_map(0);
  EXPECT_EQ(saved(), text);
  paint_with("reef", {5, 1});
  EXPECT_EQ(saved(), replaced(text, "#.....", "#....#"));
  EXPECT_FALSE(has_unsaved_work(*editor, game()));
  run("edit.undo");
  EXPECT_EQ(saved(), text);
}

TEST_F(GameFixture, PaintingGoesByCollisionLayersAndKeepsABackground) {
  open_game();
  open_map(0);
  Rows brushes;
  for (const Brush& brush : palette_of(*editor)) brushes.push_back(brush.name);
  EXPECT_THAT(brushes, ElementsAre("background", "pier", "reef", "player", "raft"));
  paint_with("raft", {0, 0});
  paint_with("pier", {0, 0});
  EXPECT_THAT(objects_at({0, 0}), ElementsAre("background", "pier", "raft"));
  for (int i = 0; i < 3; ++i) drag(editor->toolbox, document(), {0, 0}, {0, 0}, Button::right);
  EXPECT_THAT(objects_at({0, 0}), ElementsAre("background"));
  select_box(document(), {{1, 0}, {2, 0}});
  run("edit.delete");
  EXPECT_THAT(objects_at({2, 0}), ElementsAre("background"));
  resize(document(), ResizePlan{{8, 2}, {}});
  EXPECT_THAT(objects_at({7, 1}), ElementsAre("background"));
}

TEST_F(GameFixture, ANewCombinationGetsOneLegendLine) {
  open_game();
  open_map(0);
  paint_with("raft", {4, 0});
  const std::string first = saved();
  EXPECT_THAT(first, HasSubstr(" = Pier and Raft\n"));
  EXPECT_THAT(document().level().rules, ::testing::Contains(HasSubstr("Pier and Raft")));
  EXPECT_FALSE(has_unsaved_work(*editor, game()));
  paint_with("reef", {5, 1});
  EXPECT_EQ(saved(), replaced(first, "#.....", "#....#"));
}

TEST_F(GameFixture, LevelsAreAddedMovedCopiedAndDeletedInTheText) {
  open_game();
  const auto levels_saved = [&] {
    const std::string text = saved();
    return text.substr(text.find("LEVELS\n=======\n\n") + 16);
  };
  game().table->select({listed()[1].file});
  run("project.move_earlier");
  EXPECT_THAT(levels_saved(), ::testing::StartsWith("( The short one. )\nPRO\n\nmessage Cast off."));
  run("project.duplicate");
  EXPECT_THAT(levels_saved(), HasSubstr("PRO\n\nPRO\n"));
  run("file.new");
  EXPECT_EQ(tab().title(), "Level 3");
  document().edit("Set message", [](Draft& draft) { draft.level.message = "Calm.\nToo calm."; });
  EXPECT_THAT(levels_saved(), HasSubstr("message Calm.\nmessage Too calm.\n\n...\n"));
  editor->show_project(&game());
  game().table->select({listed()[1].file, listed()[2].file});
  run("project.delete");
  EXPECT_THAT(editor->tabs(), IsEmpty());
  EXPECT_THAT(levels_saved(), Not(HasSubstr("Calm")));
  run("edit.undo");
  EXPECT_THAT(levels_saved(), HasSubstr("Calm"));
}

TEST_F(GameFixture, SavingPutsADeletedLevelBackOnlyWhenToldTo) {
  open_game();
  open_map(0);
  paint_with("reef", {5, 1});
  Tab& deleted = tab();
  editor->show_project(&game());
  game().table->select({listed()[0].file});
  run("project.delete");
  EXPECT_EQ(editor->notices.back().text, "Deleted 1 level. Undo brings it back.");
  const std::string without = saved();
  EXPECT_THAT(without, Not(HasSubstr("#PR.O.")));
  EXPECT_THAT(editor->notices.back().text, HasSubstr("without the deleted level"));
  EXPECT_FALSE(has_unsaved_work(*editor, game()));
  EXPECT_TRUE(deleted.is_modified());

  close(*editor, deleted);
  EXPECT_THAT(take_dialog<Question>().text, HasSubstr("puts it back as Level 2"));
  run("file.save");
  answer("Save the game without it");
  EXPECT_EQ(must(read_file(path)), without);
  run("file.save");
  answer("Put it back");
  EXPECT_THAT(must(read_file(path)), HasSubstr("#PR.O.\n#....#\n"));
  EXPECT_EQ(deleted.title(), "Level 2");
  EXPECT_FALSE(deleted.is_modified());
}

TEST_F(GameFixture, ALegendLineFromSavingLeavesTheCaretWithItsLine) {
  open_game();
  open_map(0);
  RuleEditor& text = tab().rules.editor;
  text.follow();
  const std::uint64_t moves = text.moves();
  paint_with("raft", {4, 0});
  ASSERT_THAT(saved(), HasSubstr(" = Pier and Raft\n"));
  text.follow();
  EXPECT_EQ(text.text().lines(), document().level().rules);
  EXPECT_EQ(text.text().lines().at(text.text().caret().row), "RULES");
  EXPECT_EQ(text.moves(), moves);
}

TEST_F(GameFixture, NotesLeaveOutTheWarningsThatValidationGives) {
  open_game(replaced(with_rule("[ Reef Reef ] -> [ Reef ]"), "#.....", "#....X"));
  const auto twice = HasSubstr("in this cell twice");
  ASSERT_THAT(game().document->game()->game.warnings, ::testing::Contains(::testing::Field(&Error::message, twice)));
  open_map(0);
  EXPECT_THAT(tab().import_notes, ElementsAre(Not(twice)));
}

TEST_F(GameFixture, RefusesAtOnceWhatTheTextCannotHold) {
  open_game();
  open_map(0);
  const std::vector<std::function<void(Level&)>> changes{
      [](Level& level) { level.name = "Named"; },
      [](Level& level) {
        level.stars = StarThresholds{3, 4};
      },
      [](Level& level) { level.turn_limit = 9; },
      [](Level& level) { level.decoration.emplace_back(); },
      [](Level& level) {
        level.prefabs.push_back({"gull", {}});
      },
      [](Level& level) {
        level.board.add({3, 1}, EntitySpec::of("coin"));
      },
      [](Level& level) {
        level.board.add({3, 1}, EntitySpec{.id = "first", .prefab = "raft"});
      }};
  for (const auto& change : changes) {
    editor->notices.clear();
    EXPECT_FALSE(document().edit("Change", [&](Draft& draft) { change(draft.level); }));
    EXPECT_THAT(last_notice(), HasSubstr("make a project"));
  }
  EXPECT_THAT(group_levels(*game().document, {listed()[0].file}, "One").value_or(""), HasSubstr("no chapters"));
  EXPECT_TRUE(delete_levels(*game().document, {listed()[0].file, listed()[1].file}));
  EXPECT_THAT(refusal_of(find_command("level.store_proof"), *editor), HasSubstr("stored minimums"));
  EXPECT_FALSE(has_unsaved_work(*editor, game()));
}

TEST_F(GameFixture, TheTextOpensAtItsRulesAndPaintedOnesJoinThem) {
  open_game();
  open_map(0);
  EXPECT_FALSE(shows_rules(tab()));
  run("level.rules");
  EXPECT_TRUE(shows_rules(tab()));
  tab().rules.editor.follow();
  EXPECT_EQ(document().level().rules.at(tab().rules.editor.text().caret().row), "RULES");
  RulePainter painter(document());
  EXPECT_EQ(painter.find_brush("#"), nullptr);
  painter.painting.before[1] = {{"reef"}};
  painter.add_to(document());
  EXPECT_EQ(saved(), with_rule("( More rules. )\n[ > player | reef ] -> [ > player | ]"));
  run("edit.undo");
  EXPECT_EQ(saved(), kFerryGame);
}

TEST_F(GameFixture, PiecesSpritesAndMapsFollowTheObjectsInTheText) {
  open_game();
  open_map(0);
  const SharedArt before = game().document->project().art;
  retype("orange", "red");
  EXPECT_NE(game().document->project().art, before);
  retype("Reef", "Rock");
  EXPECT_THAT(objects_at({0, 0}), ElementsAre("background", "rock"));
  retype("Pier", "Dock");
  EXPECT_EQ(open_map(1).level().board.at({2, 0})[1].prefab, "dock");
  const std::string text = saved();
  EXPECT_THAT(text, HasSubstr("# = Rock\n"));
  EXPECT_THAT(text, HasSubstr("#PR.O.\n#.....\n"));
  open_map(0).undo();
  EXPECT_THAT(objects_at({4, 0}), ElementsAre("background", "pier"));
}

TEST_F(GameFixture, TypingAnObjectInFrontOfAnotherRenamesNothing) {
  open_game();
  open_map(0);
  std::string typed = "\n\n";
  for (const char letter : std::string("Gem\nred\n\n")) {
    retype_once(typed + "Reef\n", typed + letter + "Reef\n");
    typed += letter;
    EXPECT_THAT(objects_at({0, 0}), ElementsAre("background", "reef")) << typed;
  }
  retype_once("Reef, Raft", "Reef, Raft, Gem");
  EXPECT_THAT(saved(), HasSubstr("#PR.O.\n#.....\n"));
}

TEST_F(GameFixture, ARenameMayPassThroughAnotherObjectsName) {
  std::string text = kFerryGame;
  while (text.find("Raft") != std::string::npos) text = replaced(text, "Raft", "Reef2");
  open_game(text);
  open_map(0);
  for (const std::string place : {"\n\nReef", "R = Reef", "Reef, Reef", "| Reef", "> Reef", "all Reef"}) {
    retype_once(place + "2", place + " ");
    retype_once(place + " ", place + "3");
  }
  EXPECT_THAT(objects_at({0, 0}), ElementsAre("background", "reef"));
  EXPECT_THAT(objects_at({2, 0}), ElementsAre("background", "reef3"));
  EXPECT_THAT(saved(), HasSubstr("#PR.O.\n#.....\n"));
}

TEST_F(GameFixture, AnObjectThatIsAddedAsAnotherGoesIsNotThatOne) {
  open_game();
  open_map(0);
  retype("COLLISIONLAYERS", "COLLISION");
  retype_once("Reef\ngray", "Gull\nwhite");
  retype_once("# = Reef", "G = Gull");
  retype("Reef", "Gull");
  retype("COLLISION", "COLLISIONLAYERS");
  EXPECT_THAT(objects_at({0, 0}), ElementsAre("background", "reef"));
  retype_once("Gull\nwhite", "Gull\nwhite\n\nReef #\ngray");
  retype_once("Gull, Raft", "Gull, Reef, Raft");
  EXPECT_THAT(saved(), HasSubstr("#PR.O.\n#.....\n"));
}

TEST_F(GameFixture, ACharacterThatGetsAMeaningShowsItOnceSaved) {
  const std::string text = replaced(kFerryGame, "#.....", "#....X");
  open_game(text);
  open_map(0);
  retype_once("O = Pier", "O = Pier\nX = Raft");
  EXPECT_EQ(saved(), replaced(text, "O = Pier", "O = Pier\nX = Raft"));
  EXPECT_THAT(objects_at({5, 1}), ElementsAre("background", "raft"));
  EXPECT_FALSE(has_unsaved_work(*editor, game()));
}

TEST_F(GameFixture, ALevelThatUndoBringsBackHasItsOwnLinesAgain) {
  const std::string own = "(\nPRRO\n)\n\n( Mine. )\nmessage\np.ro (top)\n\n";
  for (const std::string next : {"( The short one. )", "message All ashore."}) {
    const std::string text = replaced(kFerryGame, next, own + next);
    open_game(text);
    game().table->select({listed()[next.starts_with('(') ? 1 : 2].file});
    run("project.delete");
    EXPECT_EQ(saved(), replaced(text, "( Mine. )\nmessage\np.ro (top)\n\n", ""));
    run("edit.undo");
    EXPECT_EQ(saved(), text);

    folder.write("ferry.txt", kFerryGame);
    let_a_second_pass();
    ASSERT_THAT(listed(), SizeIs(2));
    run("edit.undo");
    EXPECT_EQ(saved(), text);
    close_project(*editor, game());
  }
}

TEST_F(GameFixture, ABrokenTextIsNotSavedAndLosesNoMap) {
  open_game();
  open_map(0);
  paint_with("reef", {5, 1});
  retype("COLLISIONLAYERS", "COLLISION");
  EXPECT_TRUE(document().has_rule_errors());
  run("file.save");
  EXPECT_EQ(take_dialog<Question>().title, "The game was not saved");
  EXPECT_EQ(must(read_file(path)), kFerryGame);
  retype("COLLISION", "COLLISIONLAYERS");
  EXPECT_EQ(saved(), replaced(kFerryGame, "#.....", "#....#"));
}

TEST_F(GameFixture, AnotherProgramsEditIsReloadedOrAskedAbout) {
  open_game();
  open_map(1);
  const std::string longer = replaced(kFerryGame, "message Cast off.", "P.RO\n\nmessage Cast off.");
  folder.write("ferry.txt", longer);
  let_a_second_pass();
  EXPECT_EQ(tab().title(), "Level 3");

  paint_with("reef", {2, 0});
  const std::string theirs = replaced(longer, "\nPRO", "\nPRO.");
  folder.write("ferry.txt", theirs);
  let_a_second_pass();
  answer("Keep mine");
  run("file.save");
  EXPECT_EQ(must(read_file(path)), theirs);
  answer("Reload them");
  EXPECT_EQ(document().level().size().width, 4);
  EXPECT_FALSE(has_unsaved_work(*editor, game()));
  run("edit.undo");
  EXPECT_THAT(objects_at({2, 0}), ElementsAre("background", "pier", "reef"));
}

TEST_F(GameFixture, UnsavedWorkIsRecoveredAndDoesNotReplaceANewerFileUnasked) {
  open_game();
  game().table->select({listed()[1].file});
  run("project.move_earlier");
  open_map(1);
  paint_with("reef", {5, 1});
  retype("title Ferry", "title Barge");
  const std::string wanted = must(edited_game_text(*editor, game()));
  ASSERT_TRUE(editor->recovery.keep_now(editor->unsaved()));
  restart();
  offer_recovery(*editor);
  answer("Recover");
  EXPECT_EQ(must(edited_game_text(*editor, game())), wanted);

  restart();
  folder.write("ferry.txt", with_rule("( Newer. )"));
  offer_recovery(*editor);
  answer("Recover");
  run("file.save");
  answer("Replace them");
  EXPECT_EQ(must(read_file(path)), wanted);
}

TEST_F(GameFixture, ClosingAsksAndSavesOnlyWhatItWasToldTo) {
  open_game();
  open_map(0);
  paint_with("reef", {5, 1});
  open_map(1);
  paint_with("reef", {1, 0});
  close_project(*editor, game());
  answer("Discard");
  answer("Save");
  EXPECT_THAT(editor->projects(), IsEmpty());
  EXPECT_EQ(must(read_file(path)), replaced(kFerryGame, "\nPRO", "\nP#O"));
}

TEST_F(GameFixture, SaveAsWritesACopyOfTheWholeGame) {
  open_game();
  open_map(0);
  paint_with("reef", {5, 1});
  run("file.save_as");
  take_dialog<FileRequest>().accept(folder / "copy.txt");
  EXPECT_EQ(must(read_file(folder / "copy.txt")), replaced(kFerryGame, "#.....", "#....#"));
  EXPECT_EQ(must(read_file(path)), kFerryGame);
}

}  // namespace
}  // namespace gridwright::editor
