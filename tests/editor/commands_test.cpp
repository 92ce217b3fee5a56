#include <set>

#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

TEST(CommandTable, HasUniqueIdsAndNoClashingShortcuts) {
  std::set<std::string> ids;
  for (const Command& command : all_commands()) {
    EXPECT_TRUE(ids.insert(command.id).second) << command.id;
    Settings settings;
    EXPECT_THAT(rebind(settings, command, command.shortcuts), IsEmpty()) << command.id;
  }
}

TEST_F(EditorFixture, EveryCommandRunsOrDeclinesInEveryScope) {
  for (const Command& command : all_commands()) {
    for (const Scope scope : {Scope::always, Scope::editing, Scope::playing}) {
      while (!editor->tabs().empty()) editor->remove_tab(*editor->tabs().front());
      editor->dialogs.clear();
      if (scope != Scope::always) select_box(editor->add_tab(board({"@.E"})).document, {{1, 0}, {1, 0}});
      if (scope == Scope::playing) run("play.toggle");
      const bool enabled = is_enabled(command, *editor);
      EXPECT_EQ(run(command.id), enabled) << command.id;
      editor->settle();
    }
  }
}

TEST_F(EditorFixture, AKeyMeansOneThingInEditingAndAnotherInPlay) {
  EXPECT_FALSE(run_shortcut(*editor, "R"));
  editor->add_tab(board({"@..E"}));
  run_shortcut(*editor, "R");
  EXPECT_EQ(editor->toolbox.tool().id, "rectangle");
  run("play.toggle");
  run("play.right");
  EXPECT_EQ(testing::agent_cell(tab().play->state()), (Cell{1, 0}));
  run_shortcut(*editor, "R");
  EXPECT_EQ(testing::agent_cell(tab().play->state()), (Cell{0, 0}));
}

TEST_F(EditorFixture, RebindingTakesTheKeyFromItsOwnerAndIsRemembered) {
  EXPECT_THAT(rebind(editor->settings, find_command("tool.line"), {"E"}), ElementsAre("Eraser"));
  editor->shut_down();
  restart();
  run("file.new");
  EXPECT_FALSE(run_shortcut(*editor, "L"));
  run_shortcut(*editor, "E");
  EXPECT_EQ(editor->toolbox.tool().id, "line");
}

TEST_F(EditorFixture, ThePaletteFindsEnabledCommandsByWordsInAnyOrder) {
  EXPECT_THAT(search_commands(*editor, "content CROP"), IsEmpty());
  run("file.new");
  EXPECT_THAT(search_commands(*editor, "content CROP"), ElementsAre(::testing::Field(&Command::id, "level.crop")));
}

TEST_F(EditorFixture, CutsFromOneTabAndPastesInAnother) {
  select_box(editor->add_tab(board({"kD."})).document, {{0, 0}, {1, 0}});
  run("edit.cut");
  EXPECT_EQ(picture(document()), Rows{"..."});
  editor->add_tab(board({"..."}));
  run("edit.paste");
  run("edit.flip_horizontal");
  paint({1, 0});
  EXPECT_EQ(picture(document()), Rows{".Dk"});

  clipboard = "milk, eggs";
  run("edit.paste");
  EXPECT_FALSE(editor->toolbox.options().stamp);
  EXPECT_THAT(editor->notices.back().text, HasSubstr("Nothing to paste"));
}

TEST_F(EditorFixture, PlayingNeverChangesTheDocument) {
  editor->add_tab(board({"@c$.E"}));
  const std::string before = write_level(document().level());
  for (const char* id : {"play.toggle", "play.right", "play.pick_up", "play.right"}) EXPECT_TRUE(run(id)) << id;
  EXPECT_EQ(testing::agent_cell(tab().play->state()), (Cell{2, 0}));
  EXPECT_FALSE(run("edit.select_all"));
  run("play.toggle");
  EXPECT_EQ(write_level(document().level()), before);
  EXPECT_FALSE(tab().is_modified());
}

TEST_F(EditorFixture, AnInvalidLevelIsNotPlayed) {
  editor->add_tab(board({"..E"}));
  run("play.toggle");
  EXPECT_FALSE(editor->is_playing());
  EXPECT_EQ(editor->panel_to_show, "Problems");
}

}  // namespace
}  // namespace gridwright::editor
