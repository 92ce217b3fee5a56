#include "app/editor/workspace/sheet_editor.hpp"

#include "app/common/data_folder.hpp"
#include "app/editor/model/decorating.hpp"
#include "app/editor/model/terrain_marks.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "app/editor/workspace/sheet_picture.hpp"
#include "app/editor/workspace/texture_images.hpp"
#include "engine/level/looks.hpp"
#include "engine/pictures/image_files.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

using Mode = SheetEditor::Mode;
using ::testing::Contains;
using ::testing::Not;

class Sheets : public EditorFixture {
 protected:
  /// Of 12 by 8 tiles.
  std::string image(const std::string& name, Rgba colour = {0, 200, 0}) const {
    fs::create_directories(fs::path(home / name).parent_path());
    must(save_png(Image({192, 128}, colour), home / name));
    return home / name;
  }
  void open_game(const std::string& more = "") const {
    folder.write("gridwright.json",
                 R"({"format": "gridwright-project", "version": 1, "levels": ["a.json", "b.json"])" + more + "}");
    for (const char* name : {"a.json", "b.json"})
      folder.write(
          name,
          R"({"format": "gridwright-level", "version": 2, "project": "gridwright.json", "width": 3, "height": 1,
        "legend": {".": ["floor"], "@": ["floor", "agent"], "E": ["floor", "exit"]}, "map": ["@.E"]})");
    ASSERT_TRUE(open_path(*editor, folder / "a.json"));
  }
  SheetEditor& drop(const std::string& path) const {
    EXPECT_TRUE(drop_sheet(*editor, path));
    return sheets();
  }
  SheetEditor& sheets() const { return *shown_sheet_editor(*editor); }
  void click(int tile, Vec2 point = {0.5, 0.5}, Button button = Button::left) const {
    sheets().click({tile, point, button, unique_number(), {12, 8}, {16, 16}, {255, 0, 255}});
  }
  void paint_tile(const std::string& sheet, Cell cell) const {
    editor->toolbox.choose_tiles({{{1, 1}, {{Symbol(sheet), 17}}}});
    paint(cell);
  }
  void save_all() const { save_project(*editor, *editor->project()); }
  std::string painted_in(const std::string& file) const {
    return must(load_level(folder / file)).decoration.at(0).tiles.at({0, 0}).sheet.text();
  }
  /// Leaves b.json closed and a.json showing, both saved with a tile of "tiles".
  void paint_both_levels() const {
    open_game();
    drop(image("tiles.png"));
    editor->dialogs.clear();
    ASSERT_TRUE(open_path(*editor, folder / "b.json"));
    paint_tile("tiles", {0, 0});
    save_all();
    close(*editor, tab());
    ASSERT_TRUE(open_path(*editor, folder / "a.json"));
    paint_tile("tiles", {0, 0});
    save_all();
    open_sheet_editor(*editor);
  }
};

TEST_F(Sheets, ADroppedImageIsCopiedIntoTheProjectAndUndoneInTheLevel) {
  open_game();
  drop(image("tiles.png"));
  sheets().choose_piece("wall");
  click(3);
  EXPECT_EQ(editor->textures.map().choose("wall", {})->tiles, std::vector{3});
  run("edit.undo");
  EXPECT_EQ(sheets().entry(), nullptr);
  run("edit.redo");
  save_all();
  const TextureMap map = must(load_texture_map(folder / "art/textures.json"));
  EXPECT_EQ(map.base, "workshop");
  EXPECT_THAT(map.files(), ElementsAre(folder / "art/tiles.png"));
  EXPECT_EQ(map.sheets.at(0).path, "tiles.png");
  EXPECT_THAT(map.entries, SizeIs(1));
  EXPECT_TRUE(editor->textures.is_bundled());
}

TEST_F(Sheets, ACopyNeverReplacesADifferentFile) {
  open_game();
  drop(image("one/tiles.png"));
  drop(image("two/tiles.png", {9, 9, 9}));
  drop(image("three/tiles.png"));
  Rows paths;
  for (const Sheet& sheet : sheets().map().sheets) paths.push_back(sheet.name + " " + sheet.path);
  EXPECT_THAT(paths, ElementsAre("tiles tiles.png", "tiles2 tiles-2.png", "tiles3 tiles.png"));
  EXPECT_EQ(must(read_file(folder / "art/tiles.png")), must(read_file(home / "one/tiles.png")));
}

TEST_F(Sheets, AMapThatCannotBeReadIsNotOverwritten) {
  folder.write("map.json", "{ half");
  open_game(R"(, "textures": "map.json")");
  editor->dialogs.clear();
  EXPECT_THAT(drop(image("tiles.png")).news, HasSubstr("map.json"));
  save_all();
  EXPECT_EQ(must(read_file(folder / "map.json")), "{ half");
}

TEST_F(Sheets, AFileThatIsNoImageIsNamedAndChangesNothing) {
  open_game();
  for (const char* name : {"bad.png", "bad.tsx"}) EXPECT_THAT(drop(home.write(name, "words")).news, HasSubstr(name));
  EXPECT_FALSE(document().can_undo());
  EXPECT_FALSE(drop_sheet(*editor, folder / "b.json"));
}

TEST_F(Sheets, TallTilesAreRecognisedAndStandOnSquareCells) {
  open_game();
  // Square tiles would fit this image too.
  Image heroes({48, 96});
  for (int row = 0; row < 4; ++row) gridwright::fill(heroes, {2, 24 * row + 3}, {44, 20}, {200, 0, 0});
  must(save_png(heroes, home / "heroes.png"));
  EXPECT_EQ(drop(home / "heroes.png").sheet()->tile, (Size{16, 24}));
  EXPECT_EQ(sheets().sheet()->cell, (Size{16, 16}));

  EXPECT_EQ(drop(image("tiles.png")).sheet()->tile, (Size{16, 16}));
}

TEST_F(Sheets, ATerrainIsAnimatedByOneOfItsTiles) {
  open_game();
  drop(image("tiles.png")).choose_piece("wall");
  sheets().set_mode(Mode::layout);
  click(0);
  sheets().set_mode(Mode::frames);
  click(4);
  sheets().animate_terrain({12, 8});
  EXPECT_THAT(sheets().sheet()->tiles, SizeIs(16));
  EXPECT_THAT(sheets().sheet()->tiles.at(39).frames, ElementsAre(Frame{39, 200}, Frame{43, 200}));
  click(90);
  sheets().animate_terrain({12, 8});
  EXPECT_THAT(sheets().news, HasSubstr("off the sheet"));
  EXPECT_THAT(sheets().sheet()->tiles.at(1).frames, SizeIs(2));
}

TEST_F(Sheets, APieceWithNoBaseIsSolidOrWalkedOver) {
  open_game();
  drop(image("tiles.png")).add_piece("rock", "", true);
  sheets().add_piece("moss", "", false);
  EXPECT_NE(document().resolver().prefab("rock")->find("blocking"), nullptr);
  EXPECT_EQ(document().resolver().prefab("moss")->find("blocking"), nullptr);
}

TEST_F(Sheets, ANewPieceIsSharedAndIsOneStep) {
  open_game();
  drop(image("tiles.png"));
  click(7);
  sheets().add_piece("wall", "box");
  EXPECT_THAT(sheets().news, HasSubstr("already"));
  sheets().add_piece("apple", "coin");
  EXPECT_EQ(editor->toolbox.options().brush.prefab, "apple");
  EXPECT_EQ(Look{"apple"}.in(sheets().map())->tiles, std::vector{7});
  run("edit.undo");
  EXPECT_EQ(document().resolver().prefab("apple"), nullptr);
  EXPECT_THAT(sheets().map().entries, IsEmpty());
  run("edit.redo");
  save_all();
  EXPECT_EQ(must(load_level(folder / "b.json")).find_prefab("apple")->spec.prefab, "coin");
}

TEST_F(Sheets, OutsideAProjectANewPieceIsUndoneWithItsPicture) {
  open("a.json", {"@.E"});
  drop(image("tiles.png"));
  click(7);
  sheets().add_piece("apple", "coin");
  sheets().choose_look({"apple"});
  sheets().add_piece("pear", "coin");
  ASSERT_NE(document().resolver().prefab("pear"), nullptr);
  sheets().undo();
  EXPECT_EQ(document().resolver().prefab("pear"), nullptr);
  EXPECT_THAT(sheets().map().entries, SizeIs(1));
  sheets().undo();
  EXPECT_EQ(document().resolver().prefab("apple"), nullptr);
  EXPECT_THAT(sheets().map().entries, IsEmpty());
  EXPECT_NE(sheets().sheet(), nullptr);
}

TEST_F(Sheets, ALevelsOwnPieceGetsItsLookInOneStep) {
  open_game();
  document().edit("Pear", [](Draft& draft) { draft.level.prefabs.push_back({"pear", EntitySpec::of("coin")}); });
  save_all();
  const auto look_of_pear = [&] { return document().resolver().prefab("pear")->get<Appearance>().value().name.text(); };
  const std::string borrowed = look_of_pear();
  drop(image("tiles.png")).choose_piece("pear");
  click(2);
  EXPECT_EQ(look_of_pear(), "pear");
  sheets().undo();
  EXPECT_EQ(look_of_pear(), borrowed);
  EXPECT_THAT(sheets().map().entries, IsEmpty());
  sheets().redo();
  save_all();
  const Level saved = must(load_level(folder / "a.json"));
  EXPECT_EQ(saved.find_prefab("pear")->spec.components["appearance"]["name"].text(), "pear");
  EXPECT_FALSE(is_shared_prefab(saved, "pear"));
}

TEST_F(Sheets, AProjectsFirstSheetCanBeAddedAgainAfterItIsSavedAndUndone) {
  open_game();
  drop(image("tiles.png"));
  save_all();
  sheets().undo();
  EXPECT_THAT(sheets().map().sheets, IsEmpty());
  EXPECT_FALSE(drop(image("other.png")).is_bad_news);
  save_all();
  EXPECT_EQ(must(load_texture_map(folder / "art/textures.json")).sheets.at(0).name, "other");
}

TEST_F(Sheets, APieceThatBorrowsALookGetsItsOwn) {
  open_game(R"(, "prefabs": {"pear": {"prefab": "coin"}})");
  drop(image("tiles.png")).choose_piece("pear");
  click(2);
  EXPECT_EQ(document().resolver().prefab("pear")->get<Appearance>()->name.text(), "pear");
  EXPECT_EQ(sheets().map().entries.at(0).appearance, "pear");
}

TEST_F(Sheets, ClicksGiveVariantsFramesFacingsAPivotAndATransparentColour) {
  open_game();
  drop(image("tiles.png")).choose_piece("agent");
  sheets().set_mode(Mode::frames);
  for (const int tile : {1, 2, 3}) click(tile);
  EXPECT_THAT(sheets().sheet()->tiles.at(1).frames, ElementsAre(Frame{1, 200}, Frame{2, 200}, Frame{3, 200}));
  sheets().set_mode(Mode::pivot);
  click(1, {0.25, 0.75});
  sheets().choose_look({"human", {"health.health=1"}, kLeft});
  click(4);
  sheets().set_mode(Mode::variants);
  for (const int tile : {5, 5, 6}) click(tile);
  click(6, {}, Button::right);
  EXPECT_THAT(sheets().entry()->tiles, ElementsAre(4, 5, 5));
  EXPECT_EQ(sheets().entry()->pivot, (Vec2{4, 12}));
  sheets().set_mode(Mode::colour);
  click(0);
  EXPECT_EQ(sheets().sheet()->transparent, (Rgba{255, 0, 255}));
  save_all();
  EXPECT_EQ(must(load_texture_map(folder / "art")), sheets().map());
}

TEST_F(Sheets, ConditionsAreOfferedFromTheSchemaAndTheLevel) {
  editor->add_tab(board({"@"}));
  document().edit("",
                  [](Draft& draft) { draft.level.board.add({}, EntitySpec::of("box").set("health", "health", 250)); });
  const Rows offered = conditions_of(*document().resolver().component("health"), document());
  for (const char* condition : {"health", "health.health=2", "health.health=250"})
    EXPECT_THAT(offered, Contains(condition));
}

TEST_F(Sheets, EdgesAreMarkedByHandOrTakenFromALayout) {
  open_game();
  drop(image("tiles.png")).choose_piece("wall");
  sheets().set_mode(Mode::edges);
  click(0, {0.9, 0.5});
  click(0, {0.5, 0.9});
  click(1);
  EXPECT_THAT(sheets().terrain().matches, ElementsAre(Terrain::Match{20, 0}, Terrain::Match{0, 1}));
  EXPECT_THAT(missing_masks(sheets().terrain()), SizeIs(14));
  click(0, {0.9, 0.5}, Button::right);
  click(1, {0.5, 0.5}, Button::right);
  sheets().set_kind(Terrain::Kind::mixed);
  sheets().wanted_mask = 255;
  click(9);
  EXPECT_THAT(sheets().terrain().matches, ElementsAre(Terrain::Match{16, 0}, Terrain::Match{255, 9}));
  EXPECT_THAT(missing_masks(sheets().terrain()), SizeIs(45));

  sheets().set_mode(Mode::layout);
  for (sheets().layout = 1; sheets().layout < terrain_layouts().size(); ++sheets().layout) {
    click(12);
    EXPECT_THAT(missing_masks(sheets().terrain()), IsEmpty()) << sheets().layout;
  }
  sheets().layout = 1;
  const Terrain before = sheets().terrain();
  click(5 * 12);
  EXPECT_THAT(sheets().news, HasSubstr("runs off"));
  EXPECT_EQ(sheets().terrain(), before);
}

TEST_F(Sheets, ATiledTilesetBringsItsTerrainsAndAnimations) {
  open_game();
  image("pictures/ground.png");
  drop(home.write("ground.tsx", R"(<tileset name="ground" tilewidth="16" tileheight="16" tilecount="96" columns="12">
    <image source="pictures/ground.png" width="192" height="128"/>
    <tile id="4"><animation><frame tileid="4" duration="50"/><frame tileid="5" duration="70"/></animation></tile>
    <wangsets><wangset name="set" type="edge" tile="-1"><wangcolor name="Fence" color="#ff0000" tile="-1" probability="1"/>
    <wangtile tileid="2" wangid="1,0,0,0,1,0,0,0"/></wangset></wangsets></tileset>)"));
  EXPECT_EQ(sheets().sheet()->path, "ground.png");
  EXPECT_THAT(sheets().sheet()->tiles.at(4).frames, ElementsAre(Frame{4, 50}, Frame{5, 70}));
  sheets().choose_look({"Fence"});
  sheets().give_look_to("wall");
  EXPECT_THAT(Look{"wall"}.in(sheets().map())->terrain->matches, ElementsAre(Terrain::Match{17, 2}));
}

TEST_F(Sheets, ARenameReachesEveryLevelsDecoration) {
  paint_both_levels();
  sheets().rename_sheet("ground");
  save_all();
  for (const char* file : {"a.json", "b.json"}) EXPECT_EQ(painted_in(file), "ground");
  sheets().undo();
  save_all();
  for (const char* file : {"a.json", "b.json"}) EXPECT_EQ(painted_in(file), "tiles");
}

TEST_F(Sheets, RemovingASheetTakesItsTilesAndUndoBringsThemBack) {
  paint_both_levels();
  sheets().remove_sheet();
  save_all();
  for (const char* file : {"a.json", "b.json"}) EXPECT_EQ(painted_in(file), "");
  sheets().undo();
  save_all();
  for (const char* file : {"a.json", "b.json"}) EXPECT_EQ(painted_in(file), "tiles");
}

TEST_F(Sheets, TilesStayTheSameWhenTheirImageIsMadeWider) {
  paint_both_levels();
  sheets().choose_piece("wall");
  click(13);
  must(save_png(Image({320, 128}), folder / "art/tiles.png"));
  EXPECT_EQ(Painter().sprites().grid_of(sheets().map(), *sheets().sheet()), (Size{12, 8}));
  sheets().widen_sheet(20);
  save_all();
  EXPECT_THAT(sheets().entry()->tiles, ElementsAre(21));
  EXPECT_EQ(must(load_level(folder / "b.json")).decoration.at(0).tiles.at({0, 0}).number, 25);
}

TEST_F(Sheets, ATallTileIsNotSquashedIntoItsCell) {
  must(save_png(Image({64, 24}), home / "hero.png"));
  drop(home / "hero.png");
  EXPECT_EQ(sheets().sheet()->tile, (Size{16, 24}));
  EXPECT_EQ(sheets().sheet()->cell, (Size{16, 16}));
  sheets().cut_sheet({.tile = {8, 24}, .cell = {16, 16}});
  EXPECT_EQ(sheets().sheet()->cell, (Size{8, 8}));
  EXPECT_EQ(sheets().sheet()->columns, 8);
}

TEST_F(Sheets, OutsideAProjectALevelKeepsASheetThatItsMapLoses) {
  drop(image("tiles.png"));
  paint_tile("tiles", {1, 1});
  sheets().remove_sheet();
  EXPECT_THAT(editor->textures.own_map().sheets, IsEmpty());
  EXPECT_TRUE(has_own_sheet(document().level(), "tiles"));
  sheets().rename_sheet("mine");
  EXPECT_TRUE(paints_with(document().level(), "mine"));
}

TEST_F(Sheets, AChangedBundledMapHoldsOnlyTheChanges) {
  editor->add_tab(board({"@"}));
  must(editor->textures.use("paper"));
  const std::string box = image("box.png");
  change_textures(*editor, [&](TextureMap& map) { add_image(map, box, document().resolver()); });
  const TextureMap saved = must(load_texture_map(editor->textures.source()));
  EXPECT_EQ(saved.base, "paper");
  EXPECT_THAT(saved.files(), ElementsAre(box));
  EXPECT_NE(editor->textures.map().choose("wall", {}), nullptr);
}

TEST_F(Sheets, ACopyThatPointsIntoTheInstallationStopsDoingSoWhenSaved) {
  editor->add_tab(board({"@"}));
  TextureMap old = must(load_texture_map(texture_map_path("workshop")));
  old.entries.push_back({"treasure", {}, "coin.png"});
  must(save_texture_map(old, home / "old.json"));
  must(editor->textures.use(home / "old.json"));
  must(editor->textures.save_as(folder / "new.json"));
  const TextureMap saved = must(load_texture_map(folder / "new.json"));
  EXPECT_EQ(saved.base, "workshop");
  EXPECT_THAT(saved.files(), ElementsAre(folder / "coin.png"));
}

TEST_F(Sheets, AnImageForOneVariantLeavesTheOthersAsTheyWere) {
  open_game();
  const std::string locked = image("door_locked.png");
  change_textures(*editor, [&](TextureMap& map) { add_image(map, locked, document().resolver()); });
  let_a_second_pass();
  const TextureMap& drawn = editor->textures.map();
  EXPECT_EQ(drawn.full_path(*drawn.choose("door", *document().resolver().prefab("door"))),
            folder / "art/door_locked.png");
  EXPECT_THAT(drawn.choose("door", {})->path, HasSubstr("door_open"));
  EXPECT_THAT(art_in(*editor, ArtHome::shared).files(), Not(Contains(HasSubstr("assets"))));
}

TEST_F(Sheets, AFaultThatIsMendedIsNoLongerListed) {
  open_game();
  drop(image("tiles.png")).choose_piece("wall");
  click(50);
  const auto faults = [&] {
    editor->textures.painter().draw_cell({document().resolver().prefab("wall"), 1}, 0);
    return editor->textures.painter().sprites().errors();
  };
  sheets().cut_sheet({.tile = {64, 64}});
  EXPECT_THAT(faults(), SizeIs(1));
  sheets().undo();
  EXPECT_THAT(faults(), IsEmpty());
}

TEST_F(Sheets, APictureFindsTilesPastItsMarginAndInACollection) {
  Painter painter;
  SheetPicture shown;
  shown.follow(painter.sprites(), {}, {"s", image("a.png"), {16, 16}, 3, 2});
  EXPECT_EQ(shown.region({2, 1}), (Region{{39, 21}, {16, 16}}));
  EXPECT_EQ(shown.cell_near({40, 36}), (Cell{2, 1}));
  shown.follow(painter.sprites(), {}, {.name = "s", .tiles = {{4, {home / "a.png"}}, {9, {home / "a.png"}}}});
  EXPECT_EQ(shown.tile_at({1, 0}), 9);
  EXPECT_EQ(shown.cell_of(5), std::nullopt);
  EXPECT_EQ(shown.pixels_of({1, 0}), (Size{192, 128}));
}

}  // namespace
}  // namespace gridwright::editor
