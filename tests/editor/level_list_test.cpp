#include "app/editor/workspace/level_series.hpp"
#include "app/editor/workspace/project_starter.hpp"
#include "app/editor/workspace/rules_view.hpp"
#include "engine/interchange/project_files.hpp"
#include "tests/editor/level_list_fixture.hpp"

namespace gridwright::editor {
namespace {

using LevelListing = LevelListFixture;

TEST_F(LevelListing, ANewLevelFollowsTheSelectionHasTheGamesPiecesAndUndoesInOneStep) {
  table().select({"b.json"});
  run_shortcut(*editor, "Ctrl+N");
  EXPECT_EQ(order(), "a b level-5 c d");
  ASSERT_NE(editor->tab(), nullptr);
  EXPECT_TRUE(is_shared_prefab(document().level(), "mud"));
  EXPECT_EQ(document().level().objective.name, "exit");
  EXPECT_FALSE(fs::exists(folder / "level-5.json"));
  run("project.levels");
  run("edit.undo");
  EXPECT_EQ(order(), "a b c d");
  EXPECT_THAT(editor->tabs(), IsEmpty());
  EXPECT_FALSE(project().is_modified());
}

TEST_F(LevelListing, ALevelIsMeasuredDuplicatedAndRenamedAsItIsInItsTab) {
  open_project_level(*editor, game(), "a.json");
  document().edit("Exit", [](Draft& draft) { draft.level.board.add({1, 0}, EntitySpec::of("exit")); });
  Tab& edited = tab();
  run("project.levels");
  measure();
  EXPECT_EQ(survey().row(0).current()->minimum(), 1);
  run("project.duplicate");
  measure();
  EXPECT_EQ(order(), "a a-copy b c d");
  EXPECT_EQ(survey().row(1).current()->minimum(), 1);

  table().select({"a.json"});
  run("project.rename_level");
  type_name("Gate");
  EXPECT_EQ(edited.title(), "Gate");
  run("edit.undo");
  EXPECT_EQ(edited.title(), "a");
  EXPECT_EQ(edited.document.level().board.at({1, 0}).size(), 2U);
}

TEST_F(LevelListing, ANewLevelIsAsLargeAsItsNeighbourAndLeavesTheSharedRulesClosed) {
  edit_project(*editor, game(), {"Rules", [](Project& changed) { changed.definitions.rules = {"win no coin"}; }});
  add_level_files(*editor, game(), write("big.json", {"@....E", "......", "......", "......", "......"}));
  run_shortcut(*editor, "Ctrl+N");
  EXPECT_EQ(document().level().board.size(), (Size{6, 5}));
  EXPECT_THAT(document().level().rules, SizeIs(1));
  EXPECT_FALSE(shows_rules(tab()));
}

TEST_F(LevelListing, FilesAreNamedAfterTheirLevelsInOneStep) {
  for (const char* file : {"a.json", "b.json"}) EXPECT_EQ(rename_level(project(), file, "The ford"), std::nullopt);
  run("file.save");
  const std::string bytes = must(read_file(folder / "b.json"));
  table().select_all();
  for (int i = 0; i < 2; ++i) run("project.name_files");
  EXPECT_EQ(order(), "the-ford the-ford-2 c d");
  run("file.save");
  EXPECT_FALSE(fs::exists(folder / "b.json"));
  EXPECT_EQ(must(read_file(folder / "the-ford-2.json")), bytes);
  run("edit.undo");
  run("file.save");
  EXPECT_EQ(must(read_file(folder / "b.json")), bytes);

  open_project_level(*editor, game(), "a.json");
  document().edit("Exit", [](Draft& draft) { draft.level.board.add({1, 0}, EntitySpec::of("exit")); });
  run("project.levels");
  table().select_all();
  run("project.name_files");
  EXPECT_EQ(order(), "a b c d") << "an edit would be left behind with the old file";
}

TEST_F(LevelListing, DeletedFilesGoAtSaveAndUndoBringsBackTheirBytes) {
  const std::string bytes = must(read_file(folder / "b.json"));
  table().pick("b.json");
  table().pick("d.json", LevelTable::Pick::toggle);
  run_shortcut(*editor, "Delete");
  EXPECT_EQ(order(), "a c");
  EXPECT_TRUE(fs::exists(folder / "b.json"));
  run("file.save");
  EXPECT_FALSE(fs::exists(folder / "b.json"));
  run("edit.undo");
  run("file.save");
  EXPECT_EQ(order(), "a b c d");
  EXPECT_EQ(must(read_file(folder / "b.json")), bytes);
}

TEST_F(LevelListing, ChaptersAreMadeCrossedRenamedAndDissolvedByKeys) {
  for (const char* key : {"Down", "Down", "Shift+Down", "Ctrl+G"}) run_shortcut(*editor, key);
  type_name("One");
  EXPECT_EQ(order(), "a b:One c:One d");
  for (const char* key : {"End", "Alt+Up"}) run_shortcut(*editor, key);
  EXPECT_EQ(order(), "a b:One c:One d:One");
  run_shortcut(*editor, "Alt+Up");
  EXPECT_EQ(order(), "a b:One d:One c:One");
  run("project.group");
  type_name("Two");
  EXPECT_EQ(order(), "a b:One c:One d:Two") << "a chapter is not cut in two";
  table().select({"c.json"});
  run("project.rename_chapter");
  EXPECT_NE(std::get<Prompt>(editor->dialogs.front()).accept(" "), std::nullopt);
  type_name("First");
  EXPECT_EQ(order(), "a b:First c:First d:Two");
  run("project.dissolve_chapter");
  EXPECT_EQ(order(), "a b c d:Two");
  EXPECT_EQ(project().current_step(), 6U);
}

TEST_F(LevelListing, SortingAndSearchingChangeOnlyTheView) {
  const auto shown = [&] {
    std::string names;
    for (const LevelTable::Line& line : table().lines()) names += survey().row(line.place).name();
    return names;
  };
  measure();
  table().sort_by("minimum");
  EXPECT_EQ(shown(), "cbad");
  table().sort_by("minimum");
  EXPECT_EQ(shown(), "adbc");
  table().select_all();
  EXPECT_FALSE(run("project.move_later"));
  table().query = "COIN mud";
  EXPECT_EQ(shown(), "b");
  EXPECT_FALSE(project().is_modified());
  run("project.delete");
  EXPECT_EQ(order(), "a c d") << "what the search hides is not deleted";
}

TEST_F(LevelListing, FilesFromOutsideAreCopiedAndThoseInsideAreListedWhereTheyAre) {
  const std::string outside = home.write("far.json", write_level(standalone(must(load_level(folder / "b.json")))));
  const std::string before = must(read_file(outside));
  add_level_files(*editor, game(), outside);
  add_level_files(*editor, game(), write("near.json", {"@.E"}));
  add_level_files(*editor, game(), home.write("two.xsb", "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n"));
  add_level_files(*editor, game(), folder / "a.json");
  EXPECT_THAT(order(), ::testing::StartsWith("a b c d b-2 near "));
  EXPECT_EQ(survey().size(), 8U);
  run("file.save");
  EXPECT_EQ(must(read_file(outside)), before);
  const Level copy = must(load_level(folder / "b-2.json"));
  EXPECT_EQ(copy.rules, project().project().definitions.rules) << "the rules must not run twice";
  EXPECT_TRUE(is_shared_prefab(copy, "mud"));
  EXPECT_TRUE(is_shared_prefab(must(load_level(folder / "near.json")), "mud"));

  add_level_files(*editor, game(), home.write("bad.json", "{"));
  EXPECT_THAT(take_dialog<Question>().text, HasSubstr("bad.json"));
  EXPECT_FALSE(project().is_modified());
}

TEST_F(LevelListing, ALevelWithOnlySomeOfTheProjectsRulesIsRefused) {
  Level level = standalone(must(load_level(folder / "b.json")));
  level.rules.back() = "( " + level.rules.back() + " )";
  add_level_files(*editor, game(), home.write("part.json", write_level(level)));
  EXPECT_THAT(take_dialog<Question>().text, ::testing::AllOf(HasSubstr("would run twice"), HasSubstr("on line 3")));
  EXPECT_FALSE(project().is_modified());

  const std::string own = "late [ spare ] -> [ ]";
  level.rules = {"[ > agent | coin ]  ->  [ > agent | ] ( takes it )", "", "[ > agent | spare ] -> cancel", own};
  const LevelFiles added = must(add_levels(project(), {{level}}));
  EXPECT_THAT(own_part(must(project().contents().level(added.at(0)))).rules, ElementsAre(own));
}

TEST_F(LevelListing, AListedLevelThatNamesNoProjectIsPlayedInItsTurn) {
  write("b.json", {"@.E"});
  play_project_level(*editor, game(), "a.json");
  play_next_level(*editor);
  EXPECT_EQ(picture(document()), Rows{"@.E"});
  ASSERT_TRUE(place_in_series(*editor));
  EXPECT_EQ(place_in_series(*editor).value().index, 1U);
  play_next_level(*editor);
  EXPECT_EQ(tab().title(), "c");
}

TEST_F(LevelListing, AListedLevelThatNamesNoProjectOpensWithItsUnsavedChanges) {
  write("b.json", {"@.E"});
  ASSERT_EQ(rename_level(project(), "b.json", "Gate"), std::nullopt);
  const LevelFiles copies = must(duplicate_levels(project(), {"b.json"}));
  ASSERT_NE(open_project_level(*editor, game(), copies.at(0)), nullptr);
  EXPECT_EQ(tab().title(), "Gate copy");
  ASSERT_NE(open_project_level(*editor, game(), "b.json"), nullptr);
  EXPECT_EQ(tab().title(), "Gate");
  document().edit("Name", [](Draft& draft) { draft.level.name = "Door"; });
  save(*editor, tab());
  save_project(*editor, game());
  EXPECT_THAT(editor->dialogs, IsEmpty());
  const Level saved = must(load_level(folder / "b.json"));
  EXPECT_EQ(saved.name, "Door");
  EXPECT_FALSE(saved.membership);
}

TEST_F(LevelListing, AnOpenLevelOfNoProjectJoinsIt) {
  editor->add_tab(board({"@..E"}));
  EXPECT_TRUE(run("project.add_tab"));
  EXPECT_EQ(order(), "a b c d untitled");
  ASSERT_THAT(editor->tabs(), SizeIs(1));
  EXPECT_EQ(editor->project(), &game());
  EXPECT_EQ(picture(document()), Rows{"@..E"});
  EXPECT_FALSE(run("project.add_tab"));
}

TEST_F(LevelListing, TheProjectIsRenamedAndPlayedFromTheSelection) {
  run("project.rename");
  type_name("Marsh");
  EXPECT_EQ(project().title(), "Marsh");
  table().select({"c.json"});
  run_shortcut(*editor, "F5");
  ASSERT_TRUE(editor->is_playing());
  EXPECT_EQ(tab().title(), "c");
}

TEST_F(EditorFixture, ANewProjectStartsFromATemplateAndReplacesNothing) {
  run("file.new_project");
  const auto starter = take_dialog<std::shared_ptr<ProjectStarter>>();
  starter->parent = folder.path();
  starter->name = "Pear / Tree";
  EXPECT_EQ(starter->create(), folder / "pear-tree");
  EXPECT_EQ(must(load_project(folder / "pear-tree"))->name, "Pear / Tree");
  EXPECT_EQ(starter->create(), std::nullopt);
  EXPECT_THAT(starter->complaint, HasSubstr("already"));
}

TEST_F(EditorFixture, TheExampleGameIsPlayedInACopy) {
  ASSERT_TRUE(run("file.play_example"));
  ASSERT_TRUE(editor->is_playing());
  EXPECT_THAT(tab().path, ::testing::StartsWith(home.path()));
  EXPECT_EQ(editor->project()->survey->size(), example_game()->levels);
}

TEST_F(EditorFixture, TheBrowsersFolderBecomesAProjectOnceItsLevelsAreSaved) {
  write("two.json", {"@..E"});
  open("one.json", {"@.E"});
  document().edit("Name", [](Draft& draft) { draft.level.name = "Changed"; });
  Tab& edited = tab();
  open_path(*editor, folder.path());
  run("file.make_project");
  EXPECT_EQ(take_dialog<Question>().title, "Unsaved changes");
  save(*editor, edited);
  run("file.make_project");
  EXPECT_FALSE(is_project(folder.path()));
  answer("Make the project");
  ASSERT_NE(editor->shown_project(), nullptr);
  EXPECT_EQ(editor->shown_project()->survey->size(), 2U);
  EXPECT_EQ(editor->project_of(*editor->tabs().at(0)), editor->shown_project());
  EXPECT_EQ(editor->browser, nullptr);
}

}  // namespace
}  // namespace gridwright::editor
