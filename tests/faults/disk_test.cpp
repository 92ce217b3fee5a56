// Saves and exports onto a full disk, into a read-only folder and through symbolic links.

#include "engine/formats/shipping.hpp"
#include "tests/faults/studio.hpp"
#include "tests/support/full_disk.hpp"

namespace gridwright::testing {
namespace {

using Words = std::vector<std::string>;

class Disks : public Studio {
 protected:
  Disks() {
    fs::create_directory(root / "out");
    fs::copy_file(root / "old/a.json", root / "out/level.json");
    succeed({"export", "old/a.json", "-o", "out/export.json"});
    succeed(export_of("old", "out/pack"));
    fs::create_directory(root / "elsewhere");
  }
  ~Disks() override { set_writable(root.path(), true); }

  /// For everybody, all the way down.
  static void set_writable(const fs::path& path, bool is_writable) {
    if (fs::is_symlink(path)) return;
    const bool is_folder = fs::is_directory(path);
    fs::permissions(path, static_cast<fs::perms>((is_folder ? 0555 : 0444) | (is_writable ? 0222 : 0)));
    if (!is_folder) return;
    for (const fs::path& entry : fs::directory_iterator(path)) set_writable(entry, is_writable);
  }

  void expect_refusal(const Words& arguments, const std::string& file, const std::string& cause,
                      const std::function<void()>& prepare = {}) const {
    SCOPED_TRACE(::testing::PrintToString(arguments));
    const Files before = files_in(root.path());
    const ChildEnding ending = run_child(gridwright_in(root.path(), arguments, prepare));
    EXPECT_EQ(ending.status, 2);
    EXPECT_THAT(ending.output, ::testing::AllOf(HasSubstr(file), HasSubstr(cause)));
    EXPECT_EQ(files_in(root.path()), before);
  }

  void expect_all_writers_refuse(const std::string& cause, const std::function<void()>& prepare) const {
    expect_refusal({"convert", "--force", "new/a.json", "-o", "out/level.json"}, "out/level.json: ", cause, prepare);
    expect_refusal({"convert", "--force", "new/a.json", "-o", "out/level.sok"}, "out/level.sok: ", cause, prepare);
    expect_refusal({"convert", "--force", "new", "-o", "out/levels/"}, "out/levels", cause, prepare);
    expect_refusal({"convert", "--force", "new/a.json", "-o", "out/map.tmj", "--textures", "new-art"}, "out/map", cause,
                   prepare);
    expect_refusal({"render", "new/a.json", "-o", "out/a.png", "--textures", "new-art"}, "out/a.png: ", cause, prepare);
    expect_refusal({"export", "new/a.json", "-o", "out/export.json"}, "out/export.json: ", cause, prepare);
    expect_refusal(export_of("new", "out/pack"), "out/pack", cause, prepare);
    expect_refusal(export_of("new", "out/another"), "out/another", cause, prepare);
  }

  /// In a child, which `save` may leave with fewer rights. It calls its argument to save.
  void expect_editor_keeps_the_work(const std::string& cause,
                                    const std::function<void(const std::function<void()>&)>& save) const {
    const std::string path = root / "out/level.json";
    const Files before = files_in(root / "out");
    const ChildEnding ending = run_child([&] {
      editor::Editor editor({root / "elsewhere/config", root / "elsewhere/state", {}, {}}, standard_catalog());
      open_and_paint(editor, path);
      save([&] { run_command(editor, "file.save"); });
      const auto question = std::get<editor::Question>(editor.dialogs.at(0));
      EXPECT_THAT(question.text, HasSubstr(path + ": cannot write: " + cause));
      EXPECT_TRUE(editor.tab()->is_modified());
      question.choices.at(0).run();
      std::get<editor::FileRequest>(editor.dialogs.at(1)).accept(root / "elsewhere/level.json");
      return HasFailure() ? 1 : 0;
    });
    ASSERT_EQ(ending.status, 0) << ending.output;
    EXPECT_EQ(files_in(root / "out"), before);
    EXPECT_EQ(editor::picture(must(load_level(root / "elsewhere/level.json"))), painted);
  }
};

std::function<void()> files_end_at(rlim_t bytes) {
  return [bytes] { static const FullDisk full(bytes); };
}

TEST_F(Disks, AFullOneStopsEveryCommandAndChangesNothing) {
  for (const rlim_t bytes : {0U, 10U}) expect_all_writers_refuse("File too large", files_end_at(bytes));
}

TEST_F(Disks, OneThatFillsHalfwayThroughAPackLeavesTheOldPack) {
  root.write("new/late.json", write_level(board({"@E" + std::string(500, '.')})));
  expect_refusal(export_of("new", "out/pack"), "out/pack/08-late.json: ", "File too large", files_end_at(20'000));
}

TEST_F(Disks, AFullOneLeavesTheEditorsWorkToBeSavedElsewhere) {
  expect_editor_keeps_the_work("File too large", [](const auto& save) {
    const FullDisk full;
    save();
  });
}

TEST_F(Disks, AReadOnlyFolderStopsEveryCommandAndChangesNothing) {
  set_writable(root.path(), false);
  for (const char* name : {"out/level.json", "out/export.json"}) set_writable(root / name, true);
  expect_all_writers_refuse("Permission denied", give_up_root);
}

TEST_F(Disks, AReadOnlyFileIsNotReplacedThoughItsFolderAllowsIt) {
  set_writable(root.path(), true);
  for (const char* name : {"out/level.json", "out/pack/03-c.json"}) set_writable(root / name, false);
  expect_refusal({"convert", "--force", "new/a.json", "-o", "out/level.json"}, "out/level.json: ", "denied",
                 give_up_root);
  expect_refusal(export_of("new", "out/pack"), "out/pack/03-c.json: ", "denied", give_up_root);
}

TEST_F(Disks, APackIsReplacedInsideAReadOnlyFolder) {
  set_writable(root.path(), false);
  set_writable(root / "out/pack", true);
  const ChildEnding ending = run_child(gridwright_in(root.path(), export_of("new", "out/pack"), give_up_root));
  EXPECT_EQ(ending.status, 0) << ending.output;
  EXPECT_EQ(must(load_pack(root / "out/pack")).size(), 7);
}

TEST_F(Disks, AReadOnlyFolderLeavesTheEditorsWorkToBeSavedElsewhere) {
  set_writable(root.path(), false);
  for (const char* name : {"out/level.json", "elsewhere"}) set_writable(root / name, true);
  expect_editor_keeps_the_work("Permission denied", [](const auto& save) {
    give_up_root();
    save();
  });
}

TEST_F(Disks, CommandsWriteToWhatALinkNamesAndKeepTheLink) {
  for (const std::string name : {"level.json", "export.json", "pack", "not-yet.json", "no-pack-yet"})
    fs::create_symlink("../out/" + name, root / ("elsewhere/" + name));
  const Files links = files_in(root / "elsewhere");
  for (const std::string name : {"level.json", "not-yet.json"}) {
    succeed({"convert", "--force", "new/a.json", "-o", "elsewhere/" + name});
    EXPECT_EQ(must(load_level(root / ("out/" + name))).size().width, 5);
  }
  succeed({"export", "new/a.json", "-o", "elsewhere/export.json"});
  EXPECT_EQ(must(load_level(root / "out/export.json")).minimum, 4);
  for (const std::string name : {"pack", "no-pack-yet"}) {
    succeed(export_of("new", "elsewhere/" + name));
    EXPECT_EQ(must(load_pack(root / ("out/" + name))).size(), 7);
  }
  EXPECT_EQ(files_in(root / "elsewhere"), links);
}

TEST_F(Disks, ALinkThatLeadsNowhereIsAnError) {
  fs::create_symlink("ring.json", root / "out/ring.json");
  fs::create_symlink("missing/level.json", root / "out/astray.json");
  expect_refusal({"convert", "new/a.json", "-o", "out/ring.json"}, "out/ring.json: ", "symbolic links");
  expect_refusal({"convert", "new/a.json", "-o", "out/astray.json"}, "out/astray.json: ", "No such file");
}

TEST_F(Disks, APackIsNeverWrittenThroughALinkInsideIt) {
  fs::rename(root / "out/pack/01-a.json", root / "elsewhere/mine.json");
  fs::create_symlink("../../elsewhere/mine.json", root / "out/pack/01-a.json");
  Words arguments = export_of("new", "out/pack");
  expect_refusal(arguments, "out/pack/01-a.json: ", "the link is there already");

  arguments.emplace_back("--force");
  const Files outside = files_in(root / "elsewhere");
  succeed(arguments);
  EXPECT_EQ(files_in(root / "elsewhere"), outside);

  fs::rename(root / "out/pack/atlas", root / "elsewhere/atlas");
  fs::create_symlink("../../elsewhere/atlas", root / "out/pack/atlas");
  expect_refusal(arguments, "out/pack/atlas: ", "symbolic link");
}

TEST_F(Disks, TheEditorSavesThroughALinkAndKeepsIt) {
  const std::string link = root / "elsewhere/link.json";
  fs::create_symlink("../out/level.json", link);
  editor::Editor editor(host(), standard_catalog());
  open_and_paint(editor, link);
  run_command(editor, "file.save");
  editor.update(1);
  EXPECT_TRUE(editor.dialogs.empty() && !editor.tab()->is_modified() && fs::is_symlink(link));
  EXPECT_EQ(editor::picture(must(load_level(root / "out/level.json"))), painted);
}

TEST_F(Disks, ALinkToNowhereLeavesTheEditorsWorkToBeSavedElsewhere) {
  fs::create_directory(root / "drive");
  fs::rename(root / "out/level.json", root / "drive/level.json");
  fs::create_symlink("../drive/level.json", root / "out/level.json");
  expect_editor_keeps_the_work("No such file", [&](const auto& save) {
    fs::remove_all(root / "drive");
    save();
  });
}

}  // namespace
}  // namespace gridwright::testing
