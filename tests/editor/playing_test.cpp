#include "app/editor/model/counters.hpp"
#include "app/editor/workspace/level_series.hpp"
#include "app/editor/workspace/palette.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

class Playing : public EditorFixture {
 protected:
  static std::string level_text(const std::string& name) {
    return R"({"format": "gridwright-level", "version": 2, "project": "gridwright.json", "name": ")" + name +
           R"(", "width": 2, "height": 1, "objective": "exit", "prefabs": {"local": {"prefab": "box"}},
              "entities": [{"at": [0, 0], "prefab": "agent"}, {"at": [1, 0], "prefab": "exit"}]})";
  }

  /// Its order is not that of its files' names.
  OpenProject& open_game() {
    for (const char* name : {"a", "b"}) folder.write(name + std::string(".json"), level_text(name));
    folder.write("gridwright.json", R"({"format": "gridwright-project", "version": 1,
      "prefabs": {"apple": {"prefab": "coin"}}, "levels": ["b.json", "a.json"]})");
    EXPECT_TRUE(open_path(*editor, folder / "b.json"));
    return *editor->project();
  }

  Rows counter_names() const {
    Rows names;
    for (const ShownCounter& counter : counters_of(*tab().play)) names.push_back(counter.name + " " + counter.value);
    return names;
  }

  std::vector<std::pair<std::string, std::string_view>> shelved() const {
    std::vector<std::pair<std::string, std::string_view>> places;
    for (const Brush& brush : palette_of(*editor)) {
      if (!brush.is_hidden) places.emplace_back(brush.name, brush.shelf.name);
    }
    return places;
  }
};

TEST_F(Playing, OneKeyOpensAndClosesTheDebuggerOnTheSamePlay) {
  editor->add_tab(board({"@..E"}));
  for (const char* key : {"P", "Right", "H"}) run_shortcut(*editor, key);
  EXPECT_FALSE(tab().play->is_debugging());
  run_shortcut(*editor, "F3");
  EXPECT_TRUE(tab().play->is_debugging());
  run("debug.previous_system");
  run_shortcut(*editor, "F3");
  EXPECT_FALSE(tab().play->is_debugging());
  EXPECT_EQ(tab().play->timeline().cursor(), (Point{0, 1}));
  run("debug.why");
  EXPECT_TRUE(tab().play->is_debugging());
}

TEST_F(Playing, ABreakpointOpensTheDebuggerWhichCanStillBeClosed) {
  editor->add_tab(board({"@..E"}));
  run("play.toggle");
  tab().play->debugger().breakpoints().push_back({.kind = Breakpoint::Kind::enters_cell, .cell = {2, 0}});
  for (const bool is_hit : {false, true}) {
    run("play.right");
    let_a_second_pass();
    EXPECT_EQ(tab().play->is_debugging(), is_hit);
  }
  run("debug.toggle");
  let_a_second_pass();
  EXPECT_FALSE(tab().play->is_debugging());
}

TEST_F(Playing, ShowsThePlayersOwnNumberThatARuleSets) {
  ASSERT_TRUE(open_path(*editor, folder.write("fuel.json", R"({"format": "gridwright-level", "version": 2,
    "width": 3, "height": 1, "objective": "exit",
    "components": {"fuel": {"fields": [{"name": "left", "type": "int", "default": 7}]}},
    "rules": ["once [ right agent{fuel.left > 0} ] -> [ right agent{fuel.left = fuel.left - 1} ]"],
    "entities": [{"at": [0, 0], "prefab": "agent", "components": {"fuel": {}}}, {"at": [2, 0], "prefab": "exit"}]})")));
  ASSERT_TRUE(editor->start_play()) << editor->notices.back().text;
  run("play.right");
  EXPECT_THAT(counter_names(), ElementsAre("Turn 1", "fuel 6"));
}

TEST_F(Playing, NextLevelFollowsAProjectThroughUnsavedLevelsInOneTab) {
  OpenProject& project = open_game();
  ASSERT_TRUE(edit_project(*editor, project,
                           {.label = "Add",
                            .change = [](Project& game) { game.levels.insert(game.levels.begin() + 1, {"c.json"}); },
                            .files = {{"c.json", std::make_shared<const std::string>(level_text("c"))}}}));
  run("play.toggle");
  for (const char* name : {"c", "a"}) {
    run("play.right");
    ASSERT_TRUE(run("campaign.next"));
    EXPECT_EQ(tab().title(), name);
    EXPECT_TRUE(editor->is_playing());
    EXPECT_THAT(editor->tabs(), SizeIs(1));
  }
  EXPECT_FALSE(run("campaign.next"));
}

TEST_F(Playing, NextLevelInAFolderPassesABadFileAndKeepsAnEditedLevelOpen) {
  write("1.json", {"@.E"});
  folder.write("2.json", R"({"format": "gridwright-level", "version": 1, "width": )");
  const std::string last = write("3.json", {"@E"});
  ASSERT_TRUE(open_path(*editor, folder.path()));
  open_from_browser(*editor, 0);
  document().edit("Rename", [](Draft& draft) { draft.level.name = "mine"; });
  run("play.toggle");
  ASSERT_TRUE(run("campaign.next"));
  EXPECT_EQ(tab().path, last);
  EXPECT_THAT(editor->tabs(), SizeIs(2));
}

TEST_F(Playing, NextLevelGoesThroughAManyLevelFile) {
  ASSERT_TRUE(open_path(*editor, folder.write("two.sok", "#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n")));
  open_from_browser(*editor, 0);
  run("play.toggle");
  EXPECT_THAT(counter_names(), ElementsAre("Turn 0"));
  ASSERT_TRUE(run("campaign.next"));
  EXPECT_EQ(document().level().size().width, 6);
  EXPECT_THAT(editor->tabs(), SizeIs(1));
  EXPECT_TRUE(place_in_series(*editor).value().is_last());
}

TEST_F(Playing, ThePaletteStartsWithTheProjectAndNoPieceMovesWhenItGainsAComponent) {
  open_game();
  const auto before = shelved();
  EXPECT_EQ(before.front(), std::pair(std::string("apple"), kProjectShelf.name));
  EXPECT_EQ(before.back(), std::pair(std::string("local"), kLevelShelf.name));
  document().edit("Add", [](Draft& draft) {
    for (Prefab& prefab : draft.level.prefabs) prefab.spec.components.set("laser", Value::object());
    draft.level.prefabs.push_back({"wall", EntitySpec::of("wall")});
    draft.level.prefabs.back().spec.components.set("laser", Value::object());
  });
  EXPECT_EQ(shelved(), before);
}

TEST_F(Playing, HiddenPiecesAreAnUndoStepOfAProjectAndElseASetting) {
  const OpenProject& project = open_game();
  const auto before = shelved();
  hide_built_in_brushes(*editor);
  EXPECT_THAT(shelved(), SizeIs(2));
  EXPECT_THAT(project.document->project().hidden_prefabs, ::testing::Contains("wall"));
  run("brush.2");
  EXPECT_EQ(editor->toolbox.options().brush.prefab, "local");
  run("edit.undo");
  EXPECT_EQ(shelved(), before);
  hide_built_in_brushes(*editor, true);
  EXPECT_THAT(hidden_brushes(*editor), ::testing::Contains("lava"));
  EXPECT_THAT(hidden_brushes(*editor), ::testing::Not(::testing::Contains("agent")));

  editor->add_tab(board({"@E"}));
  set_brushes_hidden(*editor, {"lava"}, true);
  let_a_second_pass();
  restart();
  EXPECT_THAT(editor->settings.hidden_prefabs, ElementsAre("lava"));
}

}  // namespace
}  // namespace gridwright::editor
