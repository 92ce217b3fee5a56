// The editor loses no comment, newer file, setting or recording.

#include "app/editor/core/searches.hpp"
#include "app/editor/workspace/campaign.hpp"
#include "app/editor/workspace/play_actions.hpp"
#include "engine/formats/shipping.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

class LostWork : public EditorFixture {
 protected:
  std::string open_commented() const {
    std::string path = folder.write("a.json", text_of(testing::source_path("tests/cases/files/commented.json")));
    EXPECT_TRUE(open_path(*editor, path));
    return path;
  }
  static std::string text_of(const std::string& path) { return must(read_file(path)); }
  void rename(const std::string& name) const {
    document().edit("Rename", [&](Draft& draft) { draft.level.name = name; });
  }
  void crash() {
    ASSERT_TRUE(editor->recovery.keep_now(editor->unsaved()));
    restart();
  }
  void recover_all() const {
    offer_recovery(*editor);
    answer("Recover");
  }
  std::string question() const { return editor->dialogs.empty() ? "" : std::get<Question>(editor->dialogs[0]).title; }
  void play_two_branches() const {
    ASSERT_TRUE(editor->start_play());
    tab().play->act(Action::right);
    tab().play->take_back();
    tab().play->act(Action::wait);
  }

  static constexpr const char* kComment = "// DESIGN NOTE: keep the key out of sight";
  static constexpr const char* kChanged = "The file has changed on disk";
};

TEST_F(LostWork, CommentsOutliveTheirFile) {
  const std::string path = open_commented();
  fs::remove(path);
  let_a_second_pass();
  run("file.save");
  EXPECT_THAT(text_of(path), HasSubstr(kComment));

  fs::rename(path, folder / "moved.json");
  run("file.save_as");
  take_dialog<FileRequest>().accept(folder / "b.json");
  EXPECT_THAT(text_of(folder / "b.json"), HasSubstr(kComment));

  rename("Mine");
  crash();
  fs::remove(folder / "b.json");
  recover_all();
  run("file.save");
  EXPECT_THAT(text_of(folder / "b.json"),
              ::testing::AllOf(HasSubstr(kComment), HasSubstr("Mine"), ::testing::Not(HasSubstr("recovered"))));
}

TEST_F(LostWork, RecoveredWorkAsksBeforeItReplacesANewerFile) {
  for (const bool is_open_already : {false, true}) {
    const std::string path = open("a.json", {"@.E"});
    rename("Mine");
    crash();
    write("a.json", {"@..E"});
    if (is_open_already) open_path(*editor, path);
    recover_all();
    crash();
    recover_all();
    let_a_second_pass();
    run("file.save");
    ASSERT_EQ(question(), kChanged);
    EXPECT_EQ(on_disk(path), Rows{"@..E"});
    answer("Replace it");
    EXPECT_EQ(on_disk(path), Rows{"@.E"});
    crash();
  }
}

TEST_F(LostWork, RecoveredWorkSavesAtOnceOverTheVersionThatItWasMadeOn) {
  const std::string path = open("a.json", {"@.E"});
  rename("Mine");
  crash();
  write("a.json", {"@.E"});
  recover_all();
  run("file.save");
  EXPECT_EQ(question(), "");
  EXPECT_EQ(must(load_level(path)).name, "Mine");
}

TEST_F(LostWork, CopiesThatDoNotKnowTheirVersionAskAndEachGetsATab) {
  const std::string path = write("a.json", {"@.E"});
  for (const std::string name : {"one", "two"}) {
    Level level = board({"@E"});
    level.name = name;
    level.unread.set("recovered_from", path);
    home.write("state/recovery/" + name + "/1.json", write_level(level));
  }
  recover_all();
  EXPECT_THAT(editor->tabs(), SizeIs(2));
  run("file.save");
  EXPECT_EQ(question(), kChanged);
}

TEST_F(LostWork, TwoEditorsKeepEachOthersSettings) {
  editor->settings.recent = {"/old", "/gone"};
  editor->settings.shortcuts["file.new"] = {"F2"};
  editor->shut_down();
  Editor other(host(), standard_catalog());

  editor->settings.campaign_stars = {{"first", 3}, {"second", 1}};
  editor->settings.overlays.erase("grid");
  editor->settings.shortcuts.clear();
  editor->settings.light_theme = true;
  editor->settings.recent = {"/mine", "/old"};
  let_a_second_pass();
  other.settings.campaign_stars = {{"first", 1}, {"third", 2}};
  other.settings.overlays.insert("routes");
  other.settings.shortcuts["file.open"] = {"F3"};
  other.settings.remember_file("/theirs");
  other.shut_down();
  editor->settings.scale = 2;
  editor->shut_down();

  const Settings saved = load_settings(home / "config/settings.json");
  EXPECT_EQ(saved.campaign_stars, (std::map<std::string, int>{{"first", 3}, {"second", 1}, {"third", 2}}));
  EXPECT_THAT(saved.overlays, ElementsAre("links", "routes"));
  EXPECT_THAT(saved.recent, ElementsAre("/theirs", "/mine", "/old"));
  EXPECT_THAT(saved.shortcuts, ElementsAre(::testing::Key("file.open")));
  EXPECT_TRUE(saved.light_theme);
  EXPECT_EQ(saved.scale, 2);
}

TEST_F(LostWork, ClosingAsksAboutBranchesAndTheSavedPlayHasItsBreakpointsAndWatches) {
  open("a.json", {"@..E"});
  play_two_branches();
  const Probe position{tab().play->state().agent(), "position"};
  tab().play->debugger().breakpoints().push_back({Breakpoint::Kind::win});
  tab().play->debugger().watch(position);
  stop_play(tab());
  run("file.quit");
  answer("Cancel");
  EXPECT_FALSE(editor->quitting);
  rename("Mine");
  run("file.close");
  answer("Save");
  answer("Save the play...");
  take_dialog<FileRequest>().accept(folder / "play.json");
  EXPECT_THAT(editor->tabs(), IsEmpty());

  ASSERT_TRUE(open_path(*editor, folder / "play.json"));
  EXPECT_THAT(tab().play->debugger().breakpoints(), SizeIs(1));
  EXPECT_THAT(tab().play->debugger().setup().watches, ElementsAre(position));
  tab().play->go_to_start();
  EXPECT_FALSE(tab().has_unsaved_play());
  tab().play->timeline().bookmarks().push_back({"here", {}});
  run("file.close");
  EXPECT_EQ(question(), "Unsaved play");
}

TEST_F(LostWork, OneLineOfPlayGoesWithoutAQuestionButTheCampaignKeepsBranches) {
  open("a.json", {"@..E"});
  ASSERT_TRUE(editor->start_play());
  tab().play->play_back({Action::right, Action::right}, "solution");
  run("file.close");
  EXPECT_THAT(editor->tabs(), IsEmpty());
  play_campaign_level(*editor, 0);
  play_two_branches();
  play_campaign_level(*editor, 1);
  EXPECT_THAT(editor->tabs(), SizeIs(2));
}

TEST_F(LostWork, ExportingOneLevelIntoAPackKeepsTheOthers) {
  std::vector<Level> levels(3, testing::board({"@E"}));
  levels[1].name = "Old";
  const std::vector<ExportOutcome> pack =
      must(export_levels(levels, {folder / "pack", true}, {}, nullptr, standard_catalog()));
  open("a.json", {"@.E"});
  Exporting& exporting = editor->searches->exporting;
  exporting.ask(false);
  for (const std::string& destination : {std::string(folder / "pack"), pack[1].file}) {
    exporting.options.destination = destination;
    exporting.start();
    editor->settle();
    EXPECT_EQ(static_cast<bool>(*exporting.result()), destination == pack[1].file);
  }
  std::vector<int> minimums;
  for (const Level& level : must(load_pack(folder / "pack"))) minimums.push_back(level.minimum.value_or(0));
  EXPECT_THAT(minimums, ::testing::ElementsAre(1, 2, 1));
  EXPECT_EQ(must(read_json_file(folder / "pack/pack.json"))["exported"].items().at(1)["name"].text(), "Old");
}

TEST_F(LostWork, ExportsAskAboutFilesThatNoFileDialogShowed) {
  open("a.json", {"@.E"});
  const std::string art = folder.write("map.tiles.png", "mine");
  run("file.export_tiled");
  take_dialog<FileRequest>().accept(folder / "map.tmj");
  EXPECT_EQ(text_of(art), "mine");
  EXPECT_FALSE(fs::exists(folder / "map.tmj"));
  answer("Replace it");
  EXPECT_NE(text_of(art), "mine");

  const std::string other = write("b.json", {"@E"});
  Exporting& exporting = editor->searches->exporting;
  exporting.ask(false);
  exporting.options.destination = other;
  for (const bool force : {false, true}) {
    exporting.start(force);
    editor->settle();
    EXPECT_EQ(must(load_level(other)).minimum.has_value(), force);
  }
}

TEST_F(LostWork, ATextureMapThatIsBeingEditedByHandIsNotReplaced) {
  must(editor->textures.save_as(folder / "textures.json"));
  const std::string path = folder.write("textures.json", "{ half written");
  let_a_second_pass();
  EXPECT_FALSE(editor->textures.change([](TextureMap& map) { map.shows_aids = true; }));
  EXPECT_EQ(text_of(path), "{ half written");
}

TEST_F(LostWork, ImportNotesShowByEveryRoute) {
  const std::string one = "; caf\xE9\n5#|#@$.#|5#\n\n";
  const std::string single = folder.write("one.sok", one);
  const std::string many = folder.write("two.sok", one + one);
  for (const std::string& path : {single, many, folder.path()}) {
    restart();
    ASSERT_TRUE(open_path(*editor, path));
    EXPECT_THAT(editor->notices, ::testing::Contains(::testing::Field(&Notice::text, HasSubstr("UTF-8")))) << path;
    editor->searches->exporting.ask(path != single);
    EXPECT_THAT(editor->searches->exporting.import_notes, ::testing::Contains(HasSubstr("UTF-8"))) << path;
    if (path != single) open_from_browser(*editor, 0);
    EXPECT_THAT(tab().import_notes, ::testing::Contains(HasSubstr("UTF-8"))) << path;
  }
}

}  // namespace
}  // namespace gridwright::editor
