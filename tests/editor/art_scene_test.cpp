// How the editor draws a game's own art, and which art it takes.

#include <random>

#include "app/common/art.hpp"
#include "app/common/data_folder.hpp"
#include "app/editor/core/searches.hpp"
#include "app/editor/model/resizing.hpp"
#include "app/editor/workspace/campaign.hpp"
#include "app/editor/workspace/overview.hpp"
#include "engine/pictures/raster.hpp"
#include "tests/editor/editor_fixture.hpp"
#include "tests/support/art_project.hpp"

namespace gridwright::editor {
namespace {

class ArtScene : public EditorFixture {
 protected:
  ArtScene() { EXPECT_TRUE(open_path(*editor, testing::write_art_project(folder / "game") + "/yard.json")); }

  const Level& level() const { return document().level(); }
  void follow() {
    scene.follow(document(), editor->textures.shown(), {}, false);
    scene.look_at(level().board);
  }
  Sprite top_sprite(Cell cell) {
    follow();
    return scene.art(cell, level().board.at(cell)).items().back().sprite;
  }
  const Image& picture_in(Overview& overview) {
    follow();
    overview.update(level(), level().board, scene);
    return overview.image();
  }
  bool has_sheet(const std::string& name) const { return editor->textures.map().find_sheet(name) != nullptr; }

  Scene scene;
};

TEST_F(ArtScene, TheArtFollowsTheLevelAndItsProjectAsItIsNow) {
  EXPECT_TRUE(has_sheet("ground") && !has_sheet("water"));
  ASSERT_TRUE(open_path(*editor, folder / "game/pond.json"));
  EXPECT_TRUE(has_sheet("ground") && has_sheet("water"));
  const auto add_sheet = [](Project& project) {
    TextureMap map = *project.art.get();
    map.sheets.push_back({.name = "new", .path = "water.png"});
    project.art = SharedArt(map);
  };
  ASSERT_EQ(editor->project()->document->edit({.label = "Add", .change = add_sheet}), std::nullopt);
  EXPECT_TRUE(has_sheet("new"));
  editor->add_tab(board({"@E"}));
  EXPECT_FALSE(has_sheet("ground"));
}

TEST_F(ArtScene, TheCampaignIsNeverDrawnWithAGamesArt) {
  must(editor->textures.use(folder / "game/art/textures.json"));
  editor->add_tab(board({"@E"}));
  EXPECT_TRUE(has_sheet("ground"));
  play_campaign_level(*editor, 0);
  EXPECT_EQ(editor->textures.map().name, "Workshop");
  must(editor->textures.use("paper"));
  EXPECT_EQ(editor->textures.map().name, "Paper");
}

TEST_F(ArtScene, TerrainFollowsItsNeighbours) {
  const Sprite end = top_sprite({3, 2});
  document().edit("Wall", [](Draft& draft) { draft.level.board.add({4, 2}, EntitySpec::of("wall")); });
  EXPECT_EQ(top_sprite({3, 2}), top_sprite({2, 2}));
  EXPECT_EQ(top_sprite({4, 2}), end);
}

TEST_F(ArtScene, AFrameIsDueOnlyForWhatIsAnimated) {
  top_sprite({1, 1});
  EXPECT_EQ(scene.take_next_frame(), std::nullopt);
  const Sprite first = top_sprite({5, 0});
  EXPECT_EQ(scene.take_next_frame(), 0.1);
  scene.set_time(0.15);
  EXPECT_NE(top_sprite({5, 0}), first);
  EXPECT_EQ(scene.take_next_frame(), 0.2);
}

TEST_F(ArtScene, TheHeroFacesTheWayThatItWent) {
  ASSERT_TRUE(editor->start_play());
  const auto hero = [&](Cell cell) {
    follow();
    scene.follow_play(tab().play->timeline());
    return scene.art(tab().play->drawn_state(), tab().play->revision(), cell).reaching.at(0).sprite;
  };
  const Sprite standing = hero({0, 0});
  ASSERT_TRUE(run("play.right"));
  EXPECT_NE(hero({1, 0}), standing);
  ASSERT_TRUE(run("play.down"));
  EXPECT_EQ(hero({1, 1}), standing);
}

TEST_F(ArtScene, TheOverviewEqualsARenderWithRoomForTallSprites) {
  Overview overview(64, 8);
  const Image& image = picture_in(overview);
  EXPECT_EQ(overview.frame(), (Box{{0, -2}, {5, 3}}));
  Painter painter(must(art_of(level(), {})));
  const Image whole = render_state(testing::play(level()), painter, 8, {level().decoration, {}, false});
  EXPECT_TRUE(cropped(image, {0, 16}, whole.size).pixels == whole.pixels);
}

TEST_F(ArtScene, AnOverviewKeptUpToDateEqualsAFreshOne) {
  std::mt19937 random(3);
  for (const Size size : {Size{9, 7}, Size{300, 220}}) {
    resize(document(), {size, {}});
    document().edit("No sky", [](Draft& draft) { draft.level.decoration.front().is_visible = false; });
    Overview kept(300, 4);
    for (int edit = 0; edit < (size.width < 100 ? 30 : 2); ++edit) {
      picture_in(kept);
      const Cell cell = size.cell(static_cast<unsigned>(random() % size.area()));
      document().edit("Edit", [&](Draft& draft) {
        const std::array prefabs{"wall", "statue", "grass"};
        draft.level.board.set(cell, Stack({EntitySpec::of(prefabs.at(random() % 3))}));
        draft.level.decoration.at(1 + random() % 3)
            .tiles.set({cell.y, cell.y}, {Symbol(edit % 2 == 0 ? "ground" : "tall"), 1});
      });
      Overview fresh(300, 4);
      ASSERT_TRUE(picture_in(kept).pixels == picture_in(fresh).pixels) << size.width << ", edit " << edit;
    }
  }
}

TEST(CameraFit, PixelArtIsEnlargedAWholeNumberOfTimes) {
  Camera camera;
  camera.fit({0, -1, 10, 6}, {700, 700}, 0, 88, 16);
  EXPECT_EQ(camera.zoom, 64);
  EXPECT_EQ(camera.centre, (Vec2{5, 2}));
}

TEST_F(ArtScene, DecorationMovesWithTheBoardWhenThatIsResized) {
  Level moved = level();
  resize(moved, {4, 6}, {1, 2});
  EXPECT_EQ(moved.decoration[1].tiles.at({2, 3}), level().decoration[1].tiles.at({1, 1}));
  EXPECT_TRUE(moved.decoration[1].tiles.at({4, 3}).empty());
  EXPECT_EQ(moved.decoration[2].offset, (Vec2{1, 2}));
}

TEST_F(ArtScene, PaintingDecorationKeepsTheStoredMinimum) {
  document().edit("Store", [](Draft& draft) {
    draft.level.minimum = 5;
    draft.level.solution = testing::actions("rrrrr");
  });
  document().edit("Paint", [](Draft& draft) { draft.level.decoration[1].tiles.set({4, 1}, {Symbol("ground"), 24}); });
  ASSERT_TRUE(run("file.save"));
  const Level saved = must(load_level(folder / "game/yard.json"));
  EXPECT_EQ(saved.minimum, 5);
  EXPECT_EQ(saved.decoration, level().decoration);
}

TEST_F(ArtScene, RecoveredWorkStillFindsItsImages) {
  ASSERT_TRUE(open_path(*editor, folder / "game/pond.json"));
  paint({1, 0});
  ASSERT_TRUE(editor->recovery.keep_now(editor->unsaved()));
  restart();
  const std::vector<Recovery::Found> found = editor->recovery.find_abandoned();
  ASSERT_THAT(found, SizeIs(1));
  EXPECT_THAT(found[0].level.art.get()->files(), ElementsAre(folder / "game/art/water.png"));
}

TEST_F(ArtScene, PastedPiecesBringOnlyThePicturesThatTheLevelLacks) {
  ASSERT_TRUE(run("edit.select_all") && run("edit.copy"));
  editor->add_tab(make_level({6, 4}));
  ASSERT_TRUE(run("edit.paste"));
  paint({3, 2});
  ASSERT_NE(level().art.get(), nullptr);
  EXPECT_THAT(level().art.get()->files(), ElementsAre(folder / "game/art/ground.png", folder / "game/art/statue.png"));
  EXPECT_EQ(std::ranges::count(level().art.get()->entries, "wall", &TextureEntry::appearance), 0);
}

TEST_F(ArtScene, ASavedLevelDoesNotPointIntoTheInstallation) {
  Level own = board({"@E"});
  own.art = SharedArt({"", textures_folder(), {{.appearance = "exit", .path = "workshop/floor/plain.png"}}, {}, {}});
  editor->add_tab(own).path = folder / "own.json";
  ASSERT_TRUE(run("file.save"));
  EXPECT_THAT(must(load_level(folder / "own.json")).art.get()->files(), ElementsAre(folder / "art/plain.png"));
  EXPECT_FALSE(tab().is_modified());
}

TEST_F(ArtScene, AProjectIsExportedWithWhatIsNotSavedYet) {
  document().edit("Rename", [](Draft& draft) { draft.level.name = "Court"; });
  editor->show_project(editor->project());
  ASSERT_TRUE(run("file.export_pack"));
  Exporting& exporting = editor->searches->exporting;
  exporting.start();
  while (exporting.task.is_busy()) editor->update(editor->now);
  ASSERT_TRUE(*exporting.result()) << exporting.result()->error().text();
  EXPECT_EQ(must(load_level(folder / "game-export/01-court.json")).decoration.size(), 4U);
  EXPECT_NE(must(load_texture_map(folder / "game-export/atlas")).find_sheet("tall"), nullptr);
}

}  // namespace
}  // namespace gridwright::editor
