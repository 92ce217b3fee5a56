#include "app/editor/workspace/file_picker.hpp"
#include "engine/play/transcript.hpp"
#include "tests/editor/editor_fixture.hpp"
#include "tests/support/full_disk.hpp"

namespace gridwright::editor {
namespace {

TEST_F(EditorFixture, OpensAFileOnceAndSavesTheSameBytesTwice) {
  const std::string path = open("a.json", {"@.E"});
  open_path(*editor, folder / "./a.json");
  EXPECT_THAT(editor->tabs(), SizeIs(1));
  EXPECT_THAT(editor->settings.recent, ElementsAre(path));
  paint({1, 0});
  run("file.save");
  EXPECT_FALSE(tab().is_modified());
  EXPECT_EQ(on_disk(path), Rows{"@#E"});
  const std::string first = must(read_file(path));
  run("file.save");
  EXPECT_EQ(must(read_file(path)), first);
  run("edit.undo");
  EXPECT_TRUE(tab().is_modified());
}

TEST_F(EditorFixture, SaysWhyAFileDoesNotOpen) {
  EXPECT_FALSE(open_path(*editor, folder.write("bad.json", "{\"format\": ")));
  EXPECT_THAT(take_dialog<Question>().text, HasSubstr("bad.json"));
  EXPECT_THAT(editor->tabs(), IsEmpty());
}

TEST_F(EditorFixture, SokobanTextIsNeverSavedOver) {
  open_path(*editor, folder.write("one.xsb", "#####\n#@$.#\n#####\n"));
  run("file.save");
  EXPECT_THAT(take_dialog<FileRequest>().name, ::testing::EndsWith(".json"));
}

TEST_F(EditorFixture, SavesATranscriptUpToTheCursorAndNeverOverTheLevel) {
  const std::string path = open("a.json", {"@..E"});
  tab().play = std::make_unique<PlaySession>(Timeline(must(Recording::of(document().level(), standard_catalog()))),
                                             document().revision());
  for (const Action action : testing::actions("rrr")) tab().play->act(action);
  tab().play->go_to({0, 2});
  ASSERT_TRUE(run("debug.save_transcript"));
  take_dialog<FileRequest>().accept(folder / "play.json");
  const Transcript saved = must(load_transcript(folder / "play.json"));
  EXPECT_THAT(saved.actions, ElementsAre("right", "right"));
  EXPECT_TRUE(must(recheck_transcript(must(load_level(path)), saved)).ok());

  run("debug.save_transcript");
  take_dialog<FileRequest>().accept(path);
  EXPECT_EQ(on_disk(path), Rows{"@..E"});
}

TEST_F(EditorFixture, ClosingUnsavedWorkAsks) {
  const std::string path = open("a.json", {"@.E"});
  paint({1, 0});
  run("file.close");
  answer("Cancel");
  ASSERT_THAT(editor->tabs(), SizeIs(1));
  run("file.close");
  answer("Save");
  EXPECT_THAT(editor->tabs(), IsEmpty());
  EXPECT_EQ(on_disk(path), Rows{"@#E"});
}

TEST_F(EditorFixture, QuittingAsksAboutEachTabAndKeepsAllUntilTheLastAnswer) {
  for (int i = 0; i < 2; ++i) {
    editor->add_tab(board({"@.E"}));
    paint({1, 0});
  }
  run("file.quit");
  answer("Discard");
  answer("Cancel");
  EXPECT_FALSE(editor->quitting);
  EXPECT_THAT(editor->unsaved(), SizeIs(2));

  run("file.quit");
  answer("Discard");
  answer("Save");
  EXPECT_FALSE(editor->quitting);
  take_dialog<FileRequest>().accept(folder / "new.json");
  EXPECT_TRUE(editor->quitting);
  EXPECT_EQ(on_disk(folder / "new.json"), Rows{"@#E"});
  editor->shut_down();
  restart();
  offer_recovery(*editor);
  EXPECT_THAT(editor->dialogs, IsEmpty());
}

TEST_F(EditorFixture, AFailedSaveLeavesTheFileAndTheDocumentWhole) {
  const std::string path = open("a.json", {"@.E"});
  paint({1, 0});
  run("file.close");
  {
    const testing::FullDisk full;
    answer("Save");
  }
  EXPECT_THAT(std::get<Question>(editor->dialogs.at(0)).text, HasSubstr("cannot write"));
  EXPECT_EQ(on_disk(path), Rows{"@.E"});
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
  ASSERT_THAT(editor->unsaved(), SizeIs(1));
  answer("Save elsewhere...");
  take_dialog<FileRequest>().accept(folder / "b.json");
  EXPECT_EQ(on_disk(folder / "b.json"), Rows{"@#E"});
  EXPECT_THAT(editor->tabs(), IsEmpty());
}

TEST_F(EditorFixture, AFileChangedOnDiskIsReloadedAsAnUndoStep) {
  open("a.json", {"@.E"});
  write("a.json", {"@c.E"});
  let_a_second_pass();
  EXPECT_EQ(picture(document()), Rows{"@c.E"});
  EXPECT_FALSE(tab().is_modified());
  run("edit.undo");
  EXPECT_EQ(picture(document()), Rows{"@.E"});
}

TEST_F(EditorFixture, AFileChangedUnderUnsavedWorkAsksAndAsksAgainBeforeSaving) {
  const std::string path = open("a.json", {"@.E"});
  paint({1, 0});
  write("a.json", {"@c.E"});
  let_a_second_pass();
  answer("Keep mine");
  let_a_second_pass();
  EXPECT_THAT(editor->dialogs, IsEmpty());
  run("file.save");
  EXPECT_EQ(on_disk(path), Rows{"@c.E"});
  answer("Replace it");
  EXPECT_EQ(on_disk(path), Rows{"@#E"});
}

TEST_F(EditorFixture, ALevelWhoseFileIsDamagedOrGoneCountsAsUnsaved) {
  open("a.json", {"@.E"});
  fs::remove(open("b.json", {"@.E"}));
  folder.write("a.json", "<<<<<<< ours");
  let_a_second_pass();
  EXPECT_THAT(editor->unsaved(), SizeIs(2));
}

TEST_F(EditorFixture, TheFilePickerListsEntersAndConfirmsReplacing) {
  for (const char* name : {"10.json", "9.JSON", ".hidden.json", "notes.md", "old.json"}) folder.write(name, "");
  fs::create_directory(folder / "more");
  FilePicker picker({"", FileRequest::Kind::save_file, {".json"}, folder.path(), "old", {}});
  Rows names;
  for (const FilePicker::Entry& entry : picker.entries()) names.push_back(entry.name);
  EXPECT_THAT(names, ElementsAre("more", "9.JSON", "10.json", "old.json"));
  EXPECT_FALSE(picker.accept());
  EXPECT_EQ(picker.accept(), folder / "old.json");
  picker.name = "missing/new";
  EXPECT_FALSE(picker.accept());
  EXPECT_THAT(picker.complaint, HasSubstr("no folder"));
  picker.name = "more";
  EXPECT_FALSE(picker.accept());
  picker.name = "new";
  EXPECT_EQ(picker.accept(), folder / "more/new.json");
}

}  // namespace
}  // namespace gridwright::editor
