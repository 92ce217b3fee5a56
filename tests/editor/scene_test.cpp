#include "app/editor/workspace/scene.hpp"

#include "app/editor/workspace/overview.hpp"
#include "engine/pictures/image_files.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

TEST_F(EditorFixture, ChangingABundledTextureMapMakesACopyThatIsRemembered) {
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

TEST_F(EditorFixture, TexturesAreReloadedWhenTheyChangeOnDisk) {
  TextureMap map{"Mine", folder.path(), {{.appearance = "floor", .path = "floor.png"}}, {}, {}};
  must(save_png(Image({2, 2}, {255, 0, 0}), folder / "floor.png"));
  must(save_texture_map(map, folder / "map.json"));
  must(editor->textures.use(folder / "map.json"));
  editor->add_tab(board({"."}));
  Scene scene;
  Overview overview(4, 4);
  const auto colour = [&] {
    let_a_second_pass();
    scene.follow(document(), editor->textures.shown(), {});
    overview.update(document().level(), document().level().board, scene);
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

TEST_F(EditorFixture, TheOverviewRedrawsOnlyWhatChanged) {
  editor->add_tab(board({"@..", "..^"}));
  Scene scene;
  const auto update = [&](Overview& overview) {
    scene.follow(document(), editor->textures.shown(), {});
    return overview.update(document().level(), document().level().board, scene);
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

TEST_F(EditorFixture, TheSceneFollowsPrefabsAndHiddenLayers) {
  editor->add_tab(board({"^"}));
  Scene scene;
  const auto damage = [&](const Layers& layers) {
    scene.follow(document(), editor->textures.shown(), layers);
    return scene.art(document().level().board.at({})).penalties.health;
  };
  EXPECT_EQ(damage({}), 3);
  set_value(document(), {"spike"}, "damage", "amount", 4);
  EXPECT_EQ(damage({}), 4);
  EXPECT_EQ(damage({.hidden = {false, true, false}}), 0);
}

}  // namespace
}  // namespace gridwright::editor
