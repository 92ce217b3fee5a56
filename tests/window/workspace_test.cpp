#include <gtest/gtest.h>

#include <filesystem>

#include "app/editor/shell/application.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"
#include "tests/window/editor_driver.hpp"
#include "tests/window/level_text.hpp"

namespace gridwright::testing {
namespace {

class Workspace : public ::testing::Test, public EditorDriver {
 protected:
  std::string small_level(const std::string& name) {
    Level level = make_level({4, 2});
    level.name = name;
    level.board.add({0, 0}, EntitySpec::of("agent"));
    level.board.add({3, 0}, EntitySpec::of("exit"));
    return folder.write("levels/" + name + ".json", write_level(level));
  }

  /// The recovery files, as levels.
  std::vector<Level> backups() const {
    std::vector<Level> levels;
    std::error_code error;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "state", error)) {
      if (entry.path().extension() == ".json") levels.push_back(must(load_level(entry.path())));
    }
    return levels;
  }
};

TEST_F(Workspace, ImportsAMapWithWhatTheDialogChose) {
  start({folder.write("map.tmx", R"(<map width="2" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" name="set"/><layer name="Land" width="2" height="1"><data encoding="csv">0,1</data></layer>
    <objectgroup><object id="1" type="Knight"/></objectgroup></map>)")});
  keys("ctrl+shift+p");
  type("Import from");
  keys("Return");
  click("file_name");
  keys("Return");
  click("import.Knight");
  click("import.Knight:agent");
  click("import.layer:Land");
  click("import.layer:Land:box");
  click("Import");
  const Level level = save_and_load();
  EXPECT_EQ(level.board.at({0, 0}).specs().back().prefab, "agent");
  EXPECT_EQ(level.board.at({1, 0}).specs().back().prefab, "box");
}

TEST_F(Workspace, AClickOnATilesPictureSaysWhatItIs) {
  folder.write("set.png", must(encode_png(Image({16, 8}, {}))));
  start({folder.write("map.tmx", R"(<map width="2" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="set.png"/></tileset>
    <layer name="Land" width="2" height="1"><data encoding="csv">1,2</data></layer></map>)")});
  keys("ctrl+shift+p");
  type("Import from");
  keys("Return");
  click("file_name");
  keys("Return");
  click("import picture.set:0");
  click("import as agent");
  click("import picture.set:1");
  click("import as");
  click("import as:box");
  click("Import");
  const Level level = save_and_load();
  EXPECT_EQ(level.board.at({0, 0}).specs().back().prefab, "agent_set_0");
  EXPECT_EQ(level.board.at({1, 0}).specs().back().prefab, "box_set_1");
}

TEST_F(Workspace, OffersUnsavedWorkAfterBeingKilled) {
  const std::string path = small_level("one");
  const std::string original = must(read_file(path));
  start({path});
  drag(Cell{0, 1}, Cell{2, 1});
  wait_until("a recovery file", [&] { return !backups().empty(); });
  kill();
  EXPECT_EQ(must(read_file(path)), original);

  start();
  EXPECT_EQ(report()["dialog"].text(), "Recover unsaved work?");
  click("Recover");
  EXPECT_TRUE(report()["modified"].flag());
  keys("ctrl+s");
  EXPECT_EQ(top_letters(must(load_level(path))), "\na..e\n###.\n");
  xdotool({"key", "ctrl+q"});
  EXPECT_EQ(wait_for_exit(), 0);
  EXPECT_TRUE(backups().empty());
}

TEST_F(Workspace, AsksBeforeClosingAndNoticesAChangeOnDisk) {
  const std::string path = small_level("one");
  start({path});
  Level renamed = must(load_level(path));
  renamed.name = "Уровень ##1 %s";
  must(save_level(renamed, path));
  wait_for("title", renamed.name);

  click(Cell{1, 1});
  keys("ctrl+q");
  EXPECT_EQ(report()["dialog"].text(), "Unsaved changes");
  keys("Escape");
  EXPECT_EQ(report()["tabs"].integer(), 1);
  keys("ctrl+w");
  click("Save");
  EXPECT_EQ(report()["tabs"].integer(), 0);
  EXPECT_EQ(top_letters(must(load_level(path))), "\na..e\n.#..\n");
  click("recent:" + path);
  EXPECT_EQ(report()["title"].text(), renamed.name);
}

TEST_F(Workspace, TheBrowserAddsRenamesAndReordersLevels) {
  const std::string one = small_level("one");
  const std::string two = small_level("two");
  start({folder / "levels"});
  drag("card:1", "card:0");
  click("card:1", kRight);
  click("Rename...");
  type("First");
  keys("Return");
  click("Add level...");
  type("Three");
  keys("Return");
  EXPECT_EQ(report()["title"].text(), "Three");
  EXPECT_EQ(must(list_pack(folder / "levels")), (std::vector{two, one, folder / "levels/three.json"}));
  keys("ctrl+Tab");
  click("card:1");
  EXPECT_EQ(report()["title"].text(), "First");
}

TEST_F(Workspace, ThePaletteRunsCommandsAndReboundKeysAndTheLayoutAreRemembered) {
  folder.write("config/gridwright/settings.json", "{\"layout\": [tru");
  start({small_level("one")});
  keys("ctrl+shift+p");
  type("flood");
  keys("Return");
  EXPECT_EQ(report()["tool"].text(), "fill");
  keys("F1");
  type("eraser");
  click("bind:tool.eraser");
  keys("j");
  click("Close");
  drag("splitter:left", "tool.fill");
  const Value splitter = report()["controls"]["splitter:left"];
  keys("Tab");
  EXPECT_FALSE(has("panel:Palette"));
  xdotool({"key", "ctrl+q"});
  ASSERT_EQ(wait_for_exit(), 0);

  start({small_level("one")});
  keys("j");
  EXPECT_EQ(report()["tool"].text(), "eraser");
  EXPECT_EQ(report()["controls"]["splitter:left"], splitter);
}

TEST_F(Workspace, TakesATileFromASpriteSheetIntoACopyOfTheTextureMap) {
  const Image sheet({32, 16}, {200, 40, 40, 255});
  must(save_png(sheet, folder / "wall.png"));
  start({small_level("one")});
  click("panel:Textures");
  click("Add image...");
  type(folder / "wall.png");
  keys("Return");
  const std::string copy = folder / "config/gridwright/textures/my-workshop.json";
  EXPECT_EQ(must(load_texture_map(copy)).files(), std::vector{folder / "wall.png"});
  click("texture0.tile");
  click("Add a sheet...");
  type(folder / "wall.png");
  keys("Return");
  drag_in("sheet", {24, 8}, {24, 8});
  click("Close");
  const TextureEntry entry = must(load_texture_map(copy)).entries.at(0);
  EXPECT_EQ(entry.appearance, "wall");
  EXPECT_EQ(entry.tiles, std::vector{1});
  click("view.undo_textures");
  EXPECT_EQ(must(load_texture_map(copy)).entries.at(0).sheet, "");
}

TEST(Screenshot, ShowsTheLevelAndExits) {
  const TemporaryFolder folder;
  const VirtualDisplay display;
  const auto shoot = [&](const std::string& file) {
    return Process({built_path("gridwright-editor"), file, "--screenshot", folder / "shot.png"},
                   {"DISPLAY=" + display.name(), "XDG_CONFIG_HOME=" + folder.path(), "XDG_STATE_HOME=" + folder.path()})
        .wait()
        .status;
  };
  Level lava = make_level({3, 3});
  lava.board.fill(Stack({EntitySpec::of("lava")}));
  ASSERT_EQ(shoot(folder.write("lava.json", write_level(lava))), 0);
  const Image image = must(load_image(folder / "shot.png"));
  EXPECT_EQ(image.size, (Size{1280, 720}));
  const Rgba middle = image.at({600, 320});
  EXPECT_GT(middle.red, middle.blue + 80);
  EXPECT_EQ(shoot(folder / "missing.json"), 2);
}

TEST(Dropping, AFileOnTheWindowOpensIt) {
  SDL_version linked;
  SDL_GetVersion(&linked);
  if (linked.patch >= 50) GTEST_SKIP() << "this SDL2 is sdl2-compat, which crashes on a drop that a program has pushed";
  const TemporaryFolder folder;
  const VirtualDisplay display;
  setenv("DISPLAY", display.name().c_str(), 1);
  const auto window = must(editor::Window::open({800, 600}));
  editor::Editor model({folder.path(), folder.path(), {}, {}}, standard_catalog());
  const std::string path = folder.write("dropped.xsb", "#####\n#@$.#\n#####\n");
  SDL_Event event{};
  event.drop = {SDL_DROPFILE, 0, SDL_strdup(path.c_str()), 0};
  SDL_PushEvent(&event);
  event.type = SDL_QUIT;
  SDL_PushEvent(&event);
  editor::Application(*window, model).run();
  ASSERT_NE(model.tab(), nullptr);
  EXPECT_EQ(top_letters(model.tab()->document.level()), "\n#####\n#abe#\n#####\n");
}

}  // namespace
}  // namespace gridwright::testing
