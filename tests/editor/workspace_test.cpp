#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <future>
#include <set>
#include <thread>

#include "app/editor/commands/command.hpp"
#include "app/editor/solving/findings.hpp"
#include "app/editor/workspace/editor.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/file_picker.hpp"
#include "app/editor/workspace/importer.hpp"
#include "app/editor/workspace/overview.hpp"
#include "app/editor/workspace/scene.hpp"
#include "engine/base/files.hpp"
#include "engine/level/pieces.hpp"
#include "engine/play/transcript.hpp"
#include "tests/editor/editing.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::editor {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

constexpr const char* kTwoPuzzles = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n";

/// While it lives, writing more than a few bytes to a file fails, as on a full disk.
class FullDisk {
 public:
  FullDisk() : old_handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    ::getrlimit(RLIMIT_FSIZE, &old_limit_);
    const rlimit limit{16, old_limit_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &limit);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() {
    ::setrlimit(RLIMIT_FSIZE, &old_limit_);
    static_cast<void>(std::signal(SIGXFSZ, old_handler_));
  }

 private:
  void (*old_handler_)(int);
  rlimit old_limit_{};
};

class Workspace : public ::testing::Test {
 protected:
  Workspace() { restart(); }

  Host host() {
    return {home / "config", home / "state", [this] { return clipboard; },
            [this](const std::string& text) { clipboard = text; }};
  }

  /// The old editor gets no chance to tidy up, as in a crash.
  void restart() {
    editor.reset();
    editor = std::make_unique<Editor>(host());
    editor->settings.solve_while_editing = false;
  }

  Tab& tab() const { return *editor->tab(); }
  Document& document() const { return tab().document; }
  bool run(std::string_view id) const { return run_command(*editor, id); }
  void let_a_second_pass() const { editor->update(editor->now + 1); }
  void paint(Cell cell) const { drag(editor->toolbox, document(), cell, cell); }

  std::string write(const std::string& name, const Rows& rows) const {
    return folder.write(name, write_level(board(rows)));
  }
  std::string open(const std::string& name, const Rows& rows) const {
    std::string path = write(name, rows);
    EXPECT_TRUE(open_path(*editor, path));
    return path;
  }
  static Rows on_disk(const std::string& path) { return picture(must(load_level(path))); }

  template <class Kind>
  Kind take_dialog() const {
    Kind dialog = std::get<Kind>(editor->dialogs.at(0));
    editor->dialogs.pop_front();
    return dialog;
  }

  void answer(const std::string& label) const {
    const auto question = take_dialog<Question>();
    const auto choice = std::ranges::find(question.choices, label, &Question::Choice::label);
    ASSERT_NE(choice, question.choices.end()) << question.title;
    if (choice->run) choice->run();
  }

  Rows browsed_names() const {
    Rows names;
    for (const Browser::Entry& entry : editor->browser->entries()) names.push_back(entry.name);
    return names;
  }

  testing::TemporaryFolder home;
  testing::TemporaryFolder folder;
  std::string clipboard;
  std::unique_ptr<Editor> editor;
};

TEST(CommandTable, HasUniqueIdsAndNoClashingShortcuts) {
  std::set<std::string> ids;
  for (const Command& command : all_commands()) {
    EXPECT_TRUE(ids.insert(command.id).second) << command.id;
    Settings settings;
    EXPECT_THAT(rebind(settings, command, command.shortcuts), IsEmpty()) << command.id;
  }
}

TEST_F(Workspace, EveryCommandRunsOrDeclinesInEveryScope) {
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

TEST_F(Workspace, AKeyMeansOneThingInEditingAndAnotherInPlay) {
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

TEST_F(Workspace, RebindingTakesTheKeyFromItsOwnerAndIsRemembered) {
  EXPECT_THAT(rebind(editor->settings, find_command("tool.line"), {"E"}), ElementsAre("Eraser"));
  editor->shut_down();
  restart();
  run("file.new");
  EXPECT_FALSE(run_shortcut(*editor, "L"));
  run_shortcut(*editor, "E");
  EXPECT_EQ(editor->toolbox.tool().id, "line");
}

TEST_F(Workspace, ThePaletteFindsEnabledCommandsByWordsInAnyOrder) {
  EXPECT_THAT(search_commands(*editor, "content CROP"), IsEmpty());
  run("file.new");
  EXPECT_THAT(search_commands(*editor, "content CROP"), ElementsAre(&find_command("level.crop")));
}

TEST_F(Workspace, CutsFromOneTabAndPastesInAnother) {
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

TEST_F(Workspace, PlayingNeverChangesTheDocument) {
  editor->add_tab(board({"@c$.E"}));
  const std::string before = write_level(document().level());
  for (const char* id : {"play.toggle", "play.right", "play.pick_up", "play.right"}) EXPECT_TRUE(run(id)) << id;
  EXPECT_EQ(testing::agent_cell(tab().play->state()), (Cell{2, 0}));
  EXPECT_FALSE(run("edit.select_all"));
  run("play.toggle");
  EXPECT_EQ(write_level(document().level()), before);
  EXPECT_FALSE(tab().is_modified());
}

TEST_F(Workspace, AnInvalidLevelIsNotPlayed) {
  editor->add_tab(board({"..E"}));
  run("play.toggle");
  EXPECT_FALSE(editor->is_playing());
  EXPECT_EQ(editor->panel_to_show, "Problems");
}

TEST_F(Workspace, OpensAFileOnceAndSavesTheSameBytesTwice) {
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

TEST_F(Workspace, SaysWhyAFileDoesNotOpen) {
  EXPECT_FALSE(open_path(*editor, folder.write("bad.json", "{\"format\": ")));
  EXPECT_THAT(take_dialog<Question>().text, HasSubstr("bad.json"));
  EXPECT_THAT(editor->tabs(), IsEmpty());
}

TEST_F(Workspace, SokobanTextIsNeverSavedOver) {
  open_path(*editor, folder.write("one.xsb", "#####\n#@$.#\n#####\n"));
  run("file.save");
  EXPECT_THAT(take_dialog<FileRequest>().name, ::testing::EndsWith(".json"));
}

TEST_F(Workspace, SavesATranscriptUpToTheCursorAndNeverOverTheLevel) {
  const std::string path = open("a.json", {"@..E"});
  tab().play = std::make_unique<PlaySession>(Timeline(must(Recording::of(document().level()))), document().revision());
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

TEST_F(Workspace, ClosingUnsavedWorkAsks) {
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

TEST_F(Workspace, QuittingAsksAboutEachTabAndKeepsAllUntilTheLastAnswer) {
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

TEST_F(Workspace, AFailedSaveLeavesTheFileAndTheDocumentWhole) {
  const std::string path = open("a.json", {"@.E"});
  paint({1, 0});
  run("file.close");
  {
    const FullDisk full;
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

TEST_F(Workspace, AFileChangedOnDiskIsReloadedAsAnUndoStep) {
  open("a.json", {"@.E"});
  write("a.json", {"@c.E"});
  let_a_second_pass();
  EXPECT_EQ(picture(document()), Rows{"@c.E"});
  EXPECT_FALSE(tab().is_modified());
  run("edit.undo");
  EXPECT_EQ(picture(document()), Rows{"@.E"});
}

TEST_F(Workspace, AFileChangedUnderUnsavedWorkAsksAndAsksAgainBeforeSaving) {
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

TEST_F(Workspace, ALevelWhoseFileIsDamagedOrGoneCountsAsUnsaved) {
  open("a.json", {"@.E"});
  fs::remove(open("b.json", {"@.E"}));
  folder.write("a.json", "<<<<<<< ours");
  let_a_second_pass();
  EXPECT_THAT(editor->unsaved(), SizeIs(2));
}

TEST_F(Workspace, UnsavedWorkIsOfferedAfterACrashUntilItIsTakenOrDiscarded) {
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

TEST_F(Workspace, ARunningEditorsWorkIsNotOfferedToAnother) {
  run("file.new");
  paint({1, 1});
  ASSERT_TRUE(editor->recovery.keep_now(editor->unsaved()));
  Editor other(host());
  offer_recovery(other);
  EXPECT_THAT(other.dialogs, IsEmpty());
}

TEST_F(Workspace, SaysOnceThatWorkCannotBeBackedUp) {
  home.write("state", "a file in the folder's place");
  run("file.new");
  paint({1, 1});
  for (int i = 0; i < 2; ++i) EXPECT_FALSE(editor->recovery.keep_now(editor->unsaved()));
  EXPECT_THAT(editor->dialogs, SizeIs(1));
}

TEST_F(Workspace, BackingUpGoesOnAfterItsFolderIsCleanedAway) {
  run("file.new");
  paint({1, 1});
  ASSERT_TRUE(editor->recovery.keep_now(editor->unsaved()));
  fs::remove_all(home / "state");
  EXPECT_TRUE(editor->recovery.keep_now(editor->unsaved()));
  restart();
  EXPECT_THAT(editor->recovery.find_abandoned(), SizeIs(1));
}

TEST_F(Workspace, DamagedSettingsNeverStopIt) {
  fs::create_directories(home / "config");
  for (const char* text : {"", "\xff\xfe{", "[1]", R"({"scale": 1e30, "recent": 4, "layout": {"left": -1},
                           "shortcuts": {"edit.undo": 3}, "window": [], "textures": "/no/such/map.json"})"}) {
    home.write("config/settings.json", text);
    const Editor started(host());
    Settings settings = started.settings;
    settings.textures = started.textures.source();
    EXPECT_TRUE(settings == Settings{}) << text;
    EXPECT_THAT(started.dialogs, IsEmpty());
  }
}

TEST_F(Workspace, TheFilePickerListsEntersAndConfirmsReplacing) {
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

TEST_F(Workspace, TheBrowserAddsRenamesAndReorders) {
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

TEST_F(Workspace, TheBrowserGivesVerdictsAndFollowsTheFolder) {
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

TEST_F(Workspace, TheImportDialogEditsAMappingAndItsLevelIsNeverSavedOverTheMap) {
  const std::string text = R"({"type": "map", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [
    {"type": "objectgroup", "objects": [{"id": 1, "type": "Knight"}, {"id": 2, "type": "goal", "x": 8}]}]})";
  const std::string map = folder.write("map.json", text);
  run("file.import");
  take_dialog<FileRequest>().accept(map);
  const auto importer = take_dialog<std::shared_ptr<Importer>>();
  EXPECT_EQ(importer->problem(), "the level has no agent");
  const std::vector<std::string>& choices = importer->choices();
  importer->choose("Knight", static_cast<std::size_t>(std::ranges::find(choices, "agent") - choices.begin()));
  EXPECT_EQ(importer->problem(), "");

  ask_to_save_mapping(*editor, importer);
  take_dialog<FileRequest>().accept(folder / "mapping.json");
  EXPECT_EQ(take_dialog<std::shared_ptr<Importer>>(), importer);
  Importer again(map, editor->catalog);
  must(again.load(folder / "mapping.json"));
  show_levels(*editor, map, *again.result());
  EXPECT_THAT(picture(document().level()), ElementsAre("@E"));

  run("file.save");
  take_dialog<FileRequest>().accept(map);
  EXPECT_THAT(take_dialog<Question>().text, HasSubstr("not replaced"));
  run("file.export_sokoban");
  take_dialog<FileRequest>().accept(map);
  EXPECT_THAT(take_dialog<Question>().text, HasSubstr("not replaced"));
  EXPECT_EQ(must(read_file(map)), text);
}

TEST_F(Workspace, ExportingToAnotherFormatSaysWhatIsLost) {
  open("level.json", {"@cE"});
  run("file.export_tiled");
  take_dialog<FileRequest>().accept(folder / "level.tmj");
  EXPECT_THAT(editor->dialogs, IsEmpty());
  run("file.export_sokoban");
  take_dialog<FileRequest>().accept(folder / "level.sok");
  EXPECT_THAT(take_dialog<Question>().text, HasSubstr("coin (1)"));
  ASSERT_TRUE(open_path(*editor, folder / "level.tmj"));
  EXPECT_THAT(picture(document().level()), ElementsAre("@cE"));
  EXPECT_EQ(tab().path, "");
}

TEST_F(Workspace, AManyLevelFileIsCopiedToAFolderBeforeItIsChanged) {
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

TEST_F(Workspace, AFolderOpenedWhileAQuestionWaitsIsNotMistakenForTheFile) {
  open_path(*editor, folder.write("set.xsb", kTwoPuzzles));
  move_in_browser(*editor, 1, 0);
  open_path(*editor, folder.path());
  answer("Copy into a folder...");
  take_dialog<FileRequest>().accept(folder / "set");
  EXPECT_THAT(browsed_names(), SizeIs(2));
}

TEST_F(Workspace, ChangingABundledTextureMapMakesACopyThatIsRemembered) {
  Textures& textures = editor->textures;
  must(textures.change([](TextureMap& map) { map.group_colours["a"] = {1, 2, 3}; }));
  const std::string copy = textures.source();
  EXPECT_THAT(copy, ::testing::StartsWith(home.path()));
  editor->shut_down();
  restart();
  EXPECT_EQ(editor->textures.source(), copy);
  const TextureMap& map = editor->textures.map();
  EXPECT_THAT(map.group_colours, SizeIs(1));
  EXPECT_TRUE(fs::exists(map.full_path(map.entries.front())));
}

TEST_F(Workspace, TexturesAreReloadedWhenTheyChangeOnDisk) {
  TextureMap map{"Mine", folder.path(), {{.appearance = "floor", .path = "floor.png"}}, {}, {}};
  must(save_png(Image({2, 2}, {255, 0, 0}), folder / "floor.png"));
  must(save_texture_map(map, folder / "map.json"));
  must(editor->textures.use(folder / "map.json"));
  editor->add_tab(board({"."}));
  Scene scene;
  Overview overview(4, 4);
  const auto colour = [&] {
    let_a_second_pass();
    scene.follow(document(), editor->textures, {});
    overview.update(document().level().board, scene.revision(),
                    [&](const Stack& stack) -> const CellArt& { return scene.art(stack); });
    return colour_text(overview.image().at({2, 2}));
  };
  EXPECT_EQ(colour(), "#ff0000");
  must(save_png(Image({4, 4}, {0, 0, 255}), folder / "floor.png"));
  EXPECT_EQ(colour(), "#0000ff");
  folder.write("map.json", "{");
  EXPECT_EQ(colour(), "#0000ff");
  map.name = "Renamed";
  must(save_texture_map(map, folder / "map.json"));
  let_a_second_pass();
  EXPECT_EQ(editor->textures.map().name, "Renamed");
}

TEST_F(Workspace, TheOverviewRedrawsOnlyWhatChanged) {
  editor->add_tab(board({"@..", "..^"}));
  Scene scene;
  const auto update = [&](Overview& overview) {
    scene.follow(document(), editor->textures, {});
    return overview.update(document().level().board, scene.revision(),
                           [&](const Stack& stack) -> const CellArt& { return scene.art(stack); });
  };
  Overview kept(64, 4);
  EXPECT_EQ(update(kept), (Box{{0, 0}, {11, 7}}));
  EXPECT_FALSE(update(kept));
  paint({1, 1});
  EXPECT_EQ(update(kept), (Box{{4, 4}, {7, 7}}));
  Overview fresh(64, 4);
  update(fresh);
  EXPECT_TRUE(kept.image().pixels == fresh.image().pixels);
}

TEST_F(Workspace, TheSceneFollowsPrefabsAndHiddenLayers) {
  editor->add_tab(board({"^"}));
  Scene scene;
  const auto damage = [&](const Layers& layers) {
    scene.follow(document(), editor->textures, layers);
    return scene.art(document().level().board.at({})).damage;
  };
  EXPECT_EQ(damage({}), 3);
  set_value(document(), {"spike"}, "damage", "amount", 4);
  EXPECT_EQ(damage({}), 4);
  EXPECT_EQ(damage({.hidden = {false, true, false}}), 0);
}

TEST_F(Workspace, ProblemsFollowTheLevel) {
  editor->add_tab(board({"@.E"}));
  editor->settle();
  EXPECT_THAT(tab().review.problems, IsEmpty());
  drag(editor->toolbox, document(), {}, {}, Button::right);
  editor->settle();
  EXPECT_THAT(testing::problem_lines(tab().review.problems, Severity::error), ::testing::Contains(HasSubstr("agent")));
}

TEST_F(Workspace, RoutesAndReachAreFoundWhenTheirOverlaysAreOn) {
  editor->add_tab(board({"@E#p.."}, {{'p', {pieces::patrol({})}}}));
  editor->settle();
  EXPECT_FALSE(tab().review.reach);
  run("overlay.routes");
  run("overlay.reach");
  editor->settle();
  EXPECT_THAT(tab().review.routes.at(0).cells, ::testing::IsSupersetOf({Cell{3, 0}, Cell{4, 0}, Cell{5, 0}}));
  EXPECT_EQ(tab().review.reach.value().cells, (std::vector<bool>{true, true, false, false, false, false}));
}

TEST_F(Workspace, AProofIsStoredAndGoesStaleWithAnEdit) {
  editor->add_tab(board({"@.E"}));
  EXPECT_FALSE(run("level.store_proof"));
  run("level.solve");
  editor->settle();
  EXPECT_TRUE(run("level.store_proof"));
  EXPECT_EQ(document().level().minimum, 2);
  EXPECT_THAT(tab().findings->proof()->trail.legs, SizeIs(2));
  paint({1, 0});
  EXPECT_EQ(tab().findings->proof(), nullptr);
  run("level.solve_while_editing");
  editor->settle();
  ASSERT_NE(tab().findings->proof(), nullptr);
  EXPECT_EQ(tab().findings->proof()->solution.verdict, Verdict::unsolvable);
}

TEST_F(Workspace, ResultsForAClosedTabAreDropped) {
  editor->add_tab(board({"@.E"}));
  editor->add_tab(board({"..E"}));
  run("level.solve");
  let_a_second_pass();
  run("file.close");
  editor->settle();
  EXPECT_FALSE(tab().findings->is_searched());
  EXPECT_THAT(tab().review.problems, IsEmpty());
}

TEST(Workers, ANewJobCancelsTheLastWhoseResultIsNeverDelivered) {
  std::promise<void> started;
  std::string delivered;
  Worker worker;
  worker.start([&](SearchMonitor& monitor) {
    started.set_value();
    while (!monitor.cancel) std::this_thread::yield();
    return [&] { delivered += "first"; };
  });
  started.get_future().wait();
  worker.start([&](SearchMonitor& /*monitor*/) { return [&] { delivered += "second"; }; });
  EXPECT_TRUE(worker.is_busy());
  worker.finish();
  EXPECT_EQ(delivered, "second");
  EXPECT_FALSE(worker.is_busy());
}

TEST(Workers, AnExceptionComesOutOnDelivery) {
  Worker worker;
  worker.start([](SearchMonitor& /*monitor*/) -> Worker::Delivery { throw std::length_error("too big"); });
  EXPECT_THROW(worker.finish(), std::length_error);
}

}  // namespace
}  // namespace gridwright::editor
