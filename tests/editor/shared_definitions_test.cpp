#include "app/editor/model/definitions.hpp"
#include "app/editor/model/level_list_edits.hpp"
#include "app/editor/model/sharing.hpp"
#include "app/editor/model/specs.hpp"
#include "engine/level/validate.hpp"
#include "engine/render/texture_map.hpp"
#include "tests/editor/project_fixture.hpp"

namespace gridwright::editor {
namespace {

using ::testing::Not;

class SharedDefinitions : public OrchardFixture {
 protected:
  static void ripen(Document& edited, int days) {
    edited.edit("Ripen", [&](Draft& draft) { draft.level.prefabs.at(0).spec.set("ripe", "days", days); });
  }
  static Value days_of_apple(const Level& level) { return level.find_prefab("apple")->spec.components["ripe"]["days"]; }
  static void put(Document& edited, Cell cell, const std::string& prefab) {
    edited.edit("Paint", [&](Draft& draft) { draft.level.board.add(cell, EntitySpec::of(prefab)); });
  }
  void save_all() const {
    save_project(*editor, project());
    ASSERT_THAT(editor->dialogs, IsEmpty());
  }
  void expect_all_valid() const {
    for (const char* name : {"a", "b", "c", "draft"})
      EXPECT_EQ(first_error(validate(saved_level(name), standard_catalog())).value_or(Error{}).message, "") << name;
  }
  void crash_and_recover() {
    ASSERT_TRUE(editor->recovery.keep_now(editor->unsaved()));
    restart();
    offer_recovery(*editor);
    answer("Recover");
  }
};

TEST_F(SharedDefinitions, AChangeToAPieceReachesEveryLevelAndOneFile) {
  const Bytes before = bytes_on_disk();
  Document& other = open_level("b");
  ripen(open_level("a"), 9);
  let_a_second_pass();
  EXPECT_EQ(days_of_apple(other.level()), 9);
  EXPECT_FALSE(tab().is_modified());
  EXPECT_EQ(bytes_on_disk(), before);

  run("file.save");
  EXPECT_EQ(days_of_apple(saved_level("c")), 9) << "a level's own version is built on the project's";
  EXPECT_EQ(saved_level("c").find_prefab("apple")->spec.components["ripe"]["kind"], "green");
  Bytes after = bytes_on_disk();
  EXPECT_THAT(after["gridwright.json"], ::testing::AllOf(HasSubstr("// The game."), HasSubstr("\"studio\": 7")));
  after["gridwright.json"] = before.at("gridwright.json");
  EXPECT_EQ(after, before);
}

TEST_F(SharedDefinitions, UndoInOneLevelLeavesWhatWasDoneInAnother) {
  Document& first = open_level("a");
  put(first, {2, 1}, "pear");
  Document& second = open_level("b");
  ripen(second, 9);
  first.undo();
  EXPECT_THAT(first.level().board.at({2, 1}), SizeIs(1));
  EXPECT_EQ(days_of_apple(first.level()), 9);
  EXPECT_FALSE(first.can_undo());
  second.undo();
  first.redo();
  EXPECT_EQ(days_of_apple(first.level()), 2);
  EXPECT_FALSE(shared().is_modified());
}

TEST_F(SharedDefinitions, RedoInALevelLeavesWhatWasUndoneInTheProjectsTab) {
  Document& level = open_level("a");
  ripen(level, 9);
  put(level, {2, 1}, "pear");
  ASSERT_EQ(shared().undo(), std::nullopt);
  level.undo();
  level.redo();
  EXPECT_THAT(level.level().board.at({2, 1}), SizeIs(2));
  EXPECT_EQ(days_of_apple(level.level()), 2);
}

TEST_F(SharedDefinitions, ARenameReachesEveryLevelAndRule) {
  EXPECT_EQ(rename_prefab(open_level("a"), "apple", "melon"), std::nullopt);
  EXPECT_EQ(rename_own_component(document(), "ripe", "aged"), std::nullopt);
  EXPECT_EQ(
      set_own_field(document(), "aged", 1,
                    Value::object({{"name", "hue"}, {"type", "enum"}, {"choices", Value::list({"red", "lime"})}})),
      std::nullopt);
  save_all();
  for (const auto& [file, text] : bytes_on_disk())
    EXPECT_THAT(text, Not(::testing::ContainsRegex("apple|ripe|\"kind|\"green\""))) << file;
  expect_all_valid();
  EXPECT_EQ(bytes_on_disk()["rules.txt"], "( Pulling. )\r\n[ < agent | melon ] -> [ < agent | < melon ]\r\n");
  EXPECT_THAT(bytes_on_disk()["art/textures.json"], HasSubstr("aged.hue=lime"));
  EXPECT_THAT(bytes_on_disk()["levels/a.json"], HasSubstr("// Proved."));
  EXPECT_EQ(saved_level("a").minimum, 3);
  EXPECT_EQ(own_part(saved_level("c")).find_prefab("melon")->spec.prefab, "melon");
  let_a_second_pass();
  EXPECT_THAT(editor->dialogs, IsEmpty());
  EXPECT_THAT(document().history(), SizeIs(1)) << "its own save is not taken for a change on disk";
}

TEST_F(SharedDefinitions, ARenameThatOneLevelRefusesChangesNothing) {
  EXPECT_THAT(rename_prefab(open_level("a"), "pear", "plum").value_or(""), HasSubstr("levels/c.json"));
  EXPECT_FALSE(shared().is_modified());

  folder.write("levels/b.json", R"({"format": "gridwright-level", "project": "../gridwright.json", pear)");
  EXPECT_THAT(rename_prefab(document(), "pear", "fig").value_or(""), HasSubstr("b.json"));
  EXPECT_FALSE(shared().is_modified());
}

TEST_F(SharedDefinitions, ARenameIsTakenBackInALevelThatWasEditedSince) {
  Document& first = open_level("a");
  rename_prefab(first, "pear", "fig");
  put(open_level("b"), {2, 1}, "fig");
  run("file.save");
  run("file.close");
  first.undo();
  save_all();
  EXPECT_EQ(saved_level("b").board.at({2, 1})[1].prefab, "pear");
  expect_all_valid();
}

TEST_F(SharedDefinitions, DiscardingALevelsEditsKeepsTheRenameInIt) {
  put(open_level("b"), {2, 1}, "pear");
  rename_prefab(document(), "pear", "fig");
  EXPECT_EQ(document().level().board.at({2, 1})[1].prefab, "fig");
  run("file.close");
  answer("Discard");
  save_all();
  EXPECT_THAT(saved_level("b").board.at({2, 1}), SizeIs(1));
  expect_all_valid();
}

TEST_F(SharedDefinitions, ADeletedPieceLeavesItsInstancesAndComesBackWhole) {
  const Bytes before = bytes_on_disk();
  Document& other = open_level("b");
  const Level was = other.level();
  delete_prefab(open_level("a"), "pear");
  save_all();
  expect_all_valid();
  EXPECT_EQ(saved_level("b").board.at({4, 0})[1].prefab, "apple");
  document().undo();
  save_all();
  EXPECT_EQ(bytes_on_disk(), before);
  EXPECT_EQ(other.level(), was);
}

TEST_F(SharedDefinitions, WhatIsMadeInAProjectIsSharedUntilItIsVaried) {
  Document& edited = open_level("a");
  EXPECT_EQ(save_as_prefab(edited, {{1, 1}, 1}, "quince"), std::nullopt);
  EXPECT_EQ(add_own_component(edited, "sweet"), std::nullopt);
  EXPECT_THAT(shared().project().definitions.prefabs, SizeIs(3));
  EXPECT_NE(shared().project().definitions.components.find("sweet"), nullptr);

  vary_definition(edited, {.prefab = "apple"});
  ripen(edited, 7);
  save_all();
  EXPECT_EQ(days_of_apple(saved_level("a")), 7);
  EXPECT_EQ(days_of_apple(saved_level("b")), 2);
  share_definition(edited, {.prefab = "apple"});
  save_all();
  EXPECT_EQ(days_of_apple(saved_level("b")), 7);
  EXPECT_THAT(own_part(saved_level("a")).prefabs, IsEmpty());
}

TEST_F(SharedDefinitions, RulesGoToThePartThatTheyAreTypedIn) {
  open_level("a");
  RuleEditor& typed = tab().rules.editor;
  typed.place({2});
  typed.type("\nwin all apple on exit");
  begin_own_rules(document());
  typed.place({4});
  typed.type("late [ pear ] -> [ ]");
  typed.place({0});
  typed.type("( First. )\n");
  EXPECT_THAT(shared().project().definitions.rules,
              ElementsAre("( First. )", "( Pulling. )", ::testing::_, "win all apple on exit"));
  EXPECT_THAT(own_part(document().level()).rules, ElementsAre(::testing::_, "late [ pear ] -> [ ]"));
  EXPECT_THAT(document().entries(), SizeIs(5));
  document().go_to_entry(0);
  EXPECT_FALSE(has_unsaved_work(*editor, project()));
}

TEST_F(SharedDefinitions, AStoredSolutionFollowsTheProjectsActionsByName) {
  folder.write("rules.txt", "action hop\n");
  write_orchard_level("a", R"("solution": ["hop"], )");
  let_a_second_pass();
  Document& edited = open_level("a");
  const auto set_rules = [&](const Lines& lines) {
    edit_project(*editor, project(), {"Rules", [&](Project& changed) { changed.definitions.rules = lines; }});
  };
  set_rules({});
  EXPECT_EQ(edited.level().solution, std::nullopt);
  set_rules({"action skip", "action hop"});
  EXPECT_THAT(write_level(edited.level()), HasSubstr(R"(["hop"])"));
}

TEST_F(SharedDefinitions, ASolutionOutlivesTheLossOfItsAction) {
  write_orchard_level("a", R"("solution": ["hop"], )");
  rename_prefab(open_level("b"), "apple", "melon");
  save_all();
  EXPECT_THAT(validate(saved_level("a"), standard_catalog()),
              ::testing::Contains(::testing::Field(&Problem::path, "/solution")));
  folder.write("rules.txt", "action hop\n");
  EXPECT_THAT(saved_level("a").solution.value(), SizeIs(1));
}

TEST_F(SharedDefinitions, AnUndoneDeletionNeverReachesALevel) {
  delete_own_component(open_level("b"), "ripe");
  document().undo();
  put(document(), {2, 1}, "pear");
  run("file.save");
  ripen(open_level("a"), 9);
  save_all();
  EXPECT_EQ(saved_level("b").board.at({4, 0})[1].components["ripe"]["days"], 5);
}

TEST_F(SharedDefinitions, ALevelsOwnVersionCannotChangeWhatIsShared) {
  vary_definition(open_level("a"), {.component = "ripe"});
  EXPECT_NE(set_own_field(document(), "ripe", 0, {}), std::nullopt);
  EXPECT_EQ(set_own_field(document(), "ripe", 1, {}), std::nullopt);
  EXPECT_FALSE(shared().is_modified());
}

TEST_F(SharedDefinitions, UndoInTheProjectsTabTakesBackBothHalvesOfSharing) {
  const Level was = open_level("c").level();
  share_definition(document(), {.prefab = "plum"});
  undo_in_project(*editor, project());
  EXPECT_EQ(document().level(), was);
  redo_in_project(*editor, project());
  EXPECT_TRUE(is_shared_prefab(document().level(), "plum"));
}

TEST_F(SharedDefinitions, ALevelsRulesStayItsOwnWhenBothPartsChangeAtOnce) {
  open_level("b").edit("Add", [](Draft& draft) {
    draft.level.rules.front() = "( Changed. )";
    draft.level.rules.emplace_back("( Added. )");
  });
  EXPECT_THAT(own_part(document().level()).rules, ElementsAre("late [ pear ] -> [ apple ]", "( Added. )"));
}

TEST_F(SharedDefinitions, ADeletedLevelWithEditsComesBackOnlyIfSavedInItsTab) {
  put(open_level("b"), {2, 1}, "pear");
  ASSERT_EQ(delete_levels(shared(), {"levels/b.json"}), std::nullopt);
  save_all();
  EXPECT_EQ(file_stamp(folder / "levels/b.json"), 0);
  run("file.save");
  EXPECT_EQ(must(load_project(folder.path()))->levels.back().file, "levels/b.json");
  EXPECT_THAT(saved_level("b").board.at({2, 1}), SizeIs(2));
}

TEST_F(SharedDefinitions, RulesWrittenElsewhereAreTakenInBesideUnsavedChanges) {
  ripen(open_level("a"), 9);
  folder.write("rules.txt", "win all apple on exit\n");
  let_a_second_pass();
  EXPECT_THAT(editor->dialogs, IsEmpty());
  EXPECT_THAT(document().level().rules, ElementsAre("win all apple on exit"));
  EXPECT_EQ(days_of_apple(document().level()), 9);
}

TEST_F(SharedDefinitions, AConflictOnDiskAsksAndUndoBringsMineBack) {
  rename_prefab(open_level("b"), "pear", "fig");
  std::string theirs = bytes_on_disk()["gridwright.json"];
  folder.write("gridwright.json", theirs.replace(theirs.find("Orchard"), 7, "Grove"));
  let_a_second_pass();
  answer("Keep mine");
  run("file.save");
  answer("Reload them");
  EXPECT_EQ(shared().title(), "Grove");
  EXPECT_FALSE(has_unsaved_work(*editor, project()));
  EXPECT_EQ(document().level().board.at({4, 0})[1].prefab, "pear");

  undo_in_project(*editor, project());
  EXPECT_EQ(document().level().board.at({4, 0})[1].prefab, "fig");
  save_all();
  expect_all_valid();
}

TEST_F(SharedDefinitions, ALevelWrittenElsewhereStillGetsAnUnsavedRename) {
  rename_prefab(open_level("a"), "apple", "melon");
  write_orchard_level("b", R"("name": "Theirs", )");
  write_orchard_level("late", "");
  run("file.save");
  answer("Reload them");
  save_all();
  EXPECT_EQ(saved_level("b").name, "Theirs");
  EXPECT_EQ(saved_level("late").board.at({1, 1})[1].prefab, "melon");
  expect_all_valid();
}

TEST_F(SharedDefinitions, ACrashLosesNeitherTheProjectsChangesNorALevels) {
  const Bytes before = bytes_on_disk();
  rename_prefab(open_level("c"), "pear", "fig");
  put(document(), {2, 1}, "fig");
  const Level was = document().level();
  crash_and_recover();
  EXPECT_EQ(bytes_on_disk(), before);
  EXPECT_EQ(write_level(document().level()), write_level(was));
  save_all();
  expect_all_valid();
  EXPECT_EQ(own_part(saved_level("c")).find_prefab("apple")->spec.prefab, "apple");
  EXPECT_EQ(saved_level("b").board.at({4, 0})[1].prefab, "fig");
}

TEST_F(SharedDefinitions, RecoveredWorkAsksBeforeItReplacesNewerFiles) {
  ripen(open_level("a"), 9);
  folder.write("gridwright.json", bytes_on_disk()["gridwright.json"] + "\n");
  crash_and_recover();
  save_project(*editor, project());
  EXPECT_EQ(take_dialog<Question>().title, "Files have changed on disk");
}

TEST_F(SharedDefinitions, QuittingAndClosingAskAboutTheProject) {
  ripen(open_level("a"), 9);
  run("file.quit");
  answer("Cancel");
  EXPECT_FALSE(editor->quitting);
  run("file.close");
  answer("Save");
  EXPECT_THAT(editor->tabs(), IsEmpty());
  EXPECT_THAT(editor->projects(), IsEmpty());
  EXPECT_EQ(days_of_apple(saved_level("b")), 9);
}

TEST_F(SharedDefinitions, ALevelSavedElsewhereStandsAloneOrIsListed) {
  open_level("b");
  run("file.save_as");
  take_dialog<FileRequest>().accept(home / "alone.json");
  const Level alone = must(load_level(home / "alone.json"));
  EXPECT_FALSE(alone.membership);
  EXPECT_EQ(alone.rules, document().level().rules);

  run("file.save_as");
  take_dialog<FileRequest>().accept(folder / "top.json");
  EXPECT_EQ(must(load_level(folder / "top.json")).membership.value().link, "gridwright.json");
  EXPECT_EQ(must(load_project(folder.path()))->levels.back().file, "top.json");
}

TEST_F(SharedDefinitions, ACopiedSelectionCarriesWhatItNeeds) {
  open_level("c").select({{{1, 1}, 1}});
  run("edit.copy");
  EXPECT_THAT(clipboard, Not(HasSubstr("project")));
  EXPECT_EQ(days_of_apple(must(parse_level(clipboard))), 2);
}

}  // namespace
}  // namespace gridwright::editor
