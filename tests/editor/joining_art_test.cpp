#include "engine/interchange/project_files.hpp"
#include "engine/pictures/image_files.hpp"
#include "tests/editor/level_list_fixture.hpp"

namespace gridwright::editor {
namespace {

/// A level with art of its own, from outside, comes into a project that has none.
class JoiningArt : public LevelListFixture {
 protected:
  void draw_image(const std::string& name) const { home.write(name, must(encode_png(Image({32, 16}, {0, 200, 0})))); }

  void add_level_with(const std::vector<TextureEntry>& entries) const {
    draw_image("set.png");
    TextureMap art;
    art.folder = home.path();
    art.sheets = {Sheet{.name = "set", .path = "set.png"}};
    art.entries = entries;
    Level level = board({"@.E"});
    level.name = "far";
    level.art = SharedArt(std::move(art));
    add_level_files(*editor, game(), home.write("far.json", write_level(level)));
    save_project(*editor, game());
    EXPECT_THAT(editor->dialogs, IsEmpty());
  }

  static TextureEntry tile_for(const std::string& appearance) {
    return {.appearance = appearance, .sheet = "set", .tiles = {1}};
  }
  static Rows appearances_in(const SharedArt& art) {
    Rows names;
    if (art.get() == nullptr) return names;
    for (const TextureEntry& entry : art.get()->entries) names.push_back(entry.appearance);
    return names;
  }
};

TEST_F(JoiningArt, ATextureMapThatIsNotTheProjectsIsNotReplaced) {
  folder.write("art/textures.json", "mine");
  add_level_with({tile_for("statue")});
  EXPECT_EQ(must(read_file(folder / "art/textures.json")), "mine");
  const auto saved = must(load_project(folder.path()));
  EXPECT_EQ(saved->textures, "art/textures2.json");
  EXPECT_THAT(appearances_in(saved->art), ElementsAre("statue"));
}

TEST_F(JoiningArt, PicturesForBuiltInAndSharedPiecesStayTheLevels) {
  add_level_with({tile_for("mud"), tile_for("statue"), tile_for("wall")});
  EXPECT_THAT(appearances_in(project().project().art), ElementsAre("statue"));
  const Level level = must(load_level(folder / "far.json"));
  ASSERT_THAT(appearances_in(level.art), ElementsAre("mud", "wall"));
  EXPECT_NE(level.art.get()->find_sheet("set"), nullptr);
  EXPECT_THAT(level.art.get()->files(), ElementsAre(folder / "art/set.png"));
}

TEST_F(JoiningArt, AFolderOfVariantsIsCopiedInAndAMissingImageIsNamed) {
  draw_image("rocks/one.png");
  draw_image("rocks/two.png");
  home.write("rocks/notes.txt", "words");
  add_level_with(
      {{.appearance = "pebble", .path = "rocks", .is_folder = true}, {.appearance = "statue", .path = "gone.png"}});
  EXPECT_THAT(editor->notices, ::testing::Contains(::testing::Field(&Notice::text, HasSubstr("gone.png"))));
  EXPECT_TRUE(load_image(folder / "art/rocks/one.png"));
  EXPECT_TRUE(load_image(folder / "art/rocks/two.png"));
  EXPECT_FALSE(fs::exists(folder / "art/rocks/notes.txt"));
  ASSERT_THAT(appearances_in(project().project().art), ElementsAre("pebble", "statue"));
  EXPECT_EQ(project().project().art.get()->entries.front().path, "rocks");
}

}  // namespace
}  // namespace gridwright::editor
