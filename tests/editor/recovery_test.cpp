#include "tests/editor/editor_fixture.hpp"
#include "tests/support/resaved.hpp"

namespace gridwright::editor {
namespace {

TEST_F(EditorFixture, UnsavedWorkIsOfferedAfterACrashUntilItIsTakenOrDiscarded) {
  const std::string path = open("a.json", {"@.E"});
  paint({1, 0});
  editor->add_tab(board({"..."}));
  paint({0, 0});
  let_a_second_pass();
  restart();
  offer_recovery(*editor);
  answer("Ask next time");
  restart();
  offer_recovery(*editor);
  answer("Recover");
  ASSERT_THAT(editor->unsaved(), SizeIs(2));
  open_path(*editor, path);
  EXPECT_EQ(picture(document()), Rows{"@#E"});
  EXPECT_THAT(document().level().unread.members(), IsEmpty());
  EXPECT_EQ(on_disk(path), Rows{"@.E"});
  run("edit.undo");
  EXPECT_FALSE(tab().is_modified());

  restart();
  offer_recovery(*editor);
  answer("Discard");
  restart();
  offer_recovery(*editor);
  EXPECT_THAT(editor->dialogs, IsEmpty());
}

TEST_F(EditorFixture, ARunningEditorsWorkIsNotOfferedToAnother) {
  run("file.new");
  paint({1, 1});
  ASSERT_TRUE(editor->recovery.keep_now(editor->unsaved()));
  Editor other(host(), standard_catalog());
  offer_recovery(other);
  EXPECT_THAT(other.dialogs, IsEmpty());
}

TEST_F(EditorFixture, SaysOnceThatWorkCannotBeBackedUp) {
  home.write("state", "a file in the folder's place");
  run("file.new");
  paint({1, 1});
  for (int i = 0; i < 2; ++i) EXPECT_FALSE(editor->recovery.keep_now(editor->unsaved()));
  EXPECT_THAT(editor->dialogs, SizeIs(1));
}

TEST_F(EditorFixture, BackingUpGoesOnAfterItsFolderIsCleanedAway) {
  run("file.new");
  paint({1, 1});
  ASSERT_TRUE(editor->recovery.keep_now(editor->unsaved()));
  fs::remove_all(home / "state");
  EXPECT_TRUE(editor->recovery.keep_now(editor->unsaved()));
  restart();
  EXPECT_THAT(editor->recovery.find_abandoned(), SizeIs(1));
}

TEST_F(EditorFixture, UnsavedWorkIsRecoveredHoweverItsFileWasSavedAgain) {
  Level level = board({"@#E"});
  level.name = "Café";
  for (const testing::Resaved& file : testing::resaved("1.json", write_level(level))) {
    SCOPED_TRACE(file.how);
    home.write("state/recovery/ended/" + file.name, file.bytes);
    restart();
    const std::vector<Recovery::Found> found = editor->recovery.find_abandoned();
    ASSERT_THAT(found, SizeIs(1));
    EXPECT_EQ(write_level(found[0].level), write_level(level));
    Recovery::discard(found[0]);
  }
}

TEST_F(EditorFixture, UnsavedWorkOfANewerEditorIsNamedAndLeftAlone) {
  const std::string newer = R"({"format": "gridwright-level", "version": 3})";
  const std::string path = home.write("state/recovery/ended/1.json", newer);
  offer_recovery(*editor);
  EXPECT_THAT(editor->notices.at(0).text, HasSubstr(path + ": /version: version 3 is from a newer Gridwright"));
  run("file.quit");
  editor->shut_down();
  restart();
  EXPECT_EQ(must(read_file(path)), newer);
}

}  // namespace
}  // namespace gridwright::editor
