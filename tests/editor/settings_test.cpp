#include "tests/editor/editor_fixture.hpp"
#include "tests/support/resaved.hpp"

namespace gridwright::editor {
namespace {

TEST_F(EditorFixture, DamagedSettingsNeverStopIt) {
  fs::create_directories(home / "config");
  for (const char* text : {"", "\xff\xfe{", "[1]", R"({"scale": 1e30, "recent": 4, "layout": {"left": -1},
                           "shortcuts": {"edit.undo": 3}, "window": [], "textures": "/no/such/map.json"})"}) {
    home.write("config/settings.json", text);
    const Editor started(host(), standard_catalog());
    Settings settings = started.settings;
    settings.textures = started.textures.source();
    EXPECT_TRUE(settings == Settings{}) << text;
    EXPECT_THAT(started.dialogs, IsEmpty());
  }
}

TEST_F(EditorFixture, SettingsReadTheSameHoweverTheyWereSavedAgain) {
  Settings settings;
  settings.light_theme = true;
  settings.scale = 1.5;
  settings.remember_file("/niveaux/été.json");
  settings.shortcuts["tool.line"] = {"Ctrl+L"};
  must(save_settings(settings, home / "settings.json"));
  for (const testing::Resaved& file : testing::resaved("settings.json", must(read_file(home / "settings.json")))) {
    const std::string path = testing::write_resaved(folder, file);
    EXPECT_TRUE(load_settings(path) == settings) << file.how;
    EXPECT_FALSE(settings_problem(path)) << file.how;
  }
}

TEST_F(EditorFixture, ANewerEditorsSettingsAreUsedAsFarAsTheyGoAndNeverReplaced) {
  const std::string newer = R"({"format": "gridwright-settings", "version": 2, "light_theme": true, "sound": true})";
  const std::string path = home.write("config/settings.json", newer);
  restart();
  EXPECT_TRUE(editor->settings.light_theme);
  EXPECT_THAT(editor->notices.at(0).text, HasSubstr("from a newer Gridwright"));
  editor->settings.touchpad = true;
  editor->shut_down();
  EXPECT_THAT(editor->notices.back().text, HasSubstr("not saved"));
  EXPECT_EQ(must(read_file(path)), newer);
}

TEST_F(EditorFixture, DamagedSettingsAreNamedAndKeptBesideTheNewOnes) {
  const std::string damaged = R"({"format": "gridwright-settings", "version": 1, "scale" 2})";
  const std::string path = home.write("config/settings.json", damaged);
  restart();
  EXPECT_THAT(editor->notices.at(0).text, HasSubstr(path + ": line 1"));
  editor->settings.touchpad = true;
  editor->shut_down();
  EXPECT_TRUE(load_settings(path).touchpad);
  EXPECT_EQ(must(read_file(path + ".damaged")), damaged);
}

}  // namespace
}  // namespace gridwright::editor
