#include <thread>

#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

constexpr const char* kTwoPuzzles = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n";

TEST_F(EditorFixture, TheBrowserAddsRenamesAndReorders) {
  write("a.json", {"@.E"});
  write("b.json", {"@#E"});
  open_path(*editor, folder.path());
  add_to_browser(*editor);
  EXPECT_FALSE(take_dialog<Prompt>().accept("A"));
  EXPECT_EQ(on_disk(folder / "a.json"), Rows{"@.E"});
  for (const std::size_t index : {1U, 2U}) {
    rename_in_browser(*editor, index);
    EXPECT_FALSE(take_dialog<Prompt>().accept("Number " + std::to_string(index)));
  }
  move_in_browser(*editor, 2, 0);
  restart();
  open_path(*editor, folder.path());
  EXPECT_THAT(browsed_names(), ElementsAre("Number 2", "a", "Number 1"));
}

TEST_F(EditorFixture, TheBrowserGivesVerdictsAndFollowsTheFolder) {
  write("a.json", {"@.E"});
  open_path(*editor, folder.path());
  folder.write("b.json", "{");
  let_a_second_pass();
  const auto& entries = editor->browser->entries();
  ASSERT_THAT(entries, SizeIs(2));
  EXPECT_NE(entries[1].note, "");
  editor->browser->show_range(0, 2);
  while (!editor->browser->update()) std::this_thread::yield();
  EXPECT_EQ(entries[0].solution.value().minimum(), 2);
}

TEST_F(EditorFixture, AManyLevelFileIsCopiedToAFolderBeforeItIsChanged) {
  const std::string path = folder.write("set.xsb", kTwoPuzzles);
  open_path(*editor, path);
  open_from_browser(*editor, 1);
  open_from_browser(*editor, 1);
  EXPECT_THAT(editor->tabs(), SizeIs(1));
  move_in_browser(*editor, 1, 0);
  answer("Copy into a folder...");
  take_dialog<FileRequest>().accept(folder / "set");
  EXPECT_TRUE(editor->browser->is_folder());
  EXPECT_EQ(editor->browser->entries().at(0).level->size().width, 6);
  EXPECT_EQ(must(read_file(path)), kTwoPuzzles);
}

TEST_F(EditorFixture, AFolderOpenedWhileAQuestionWaitsIsNotMistakenForTheFile) {
  open_path(*editor, folder.write("set.xsb", kTwoPuzzles));
  move_in_browser(*editor, 1, 0);
  open_path(*editor, folder.path());
  answer("Copy into a folder...");
  take_dialog<FileRequest>().accept(folder / "set");
  EXPECT_THAT(browsed_names(), SizeIs(2));
}

}  // namespace
}  // namespace gridwright::editor
