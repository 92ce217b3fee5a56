#include <filesystem>

#include "engine/formats/level_json.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/interchange/project_art.hpp"
#include "engine/interchange/tileset_files.hpp"
#include "engine/level/looks.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/pictures/texture_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/play/reducer.hpp"
#include "tests/engine/map_fixture.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class MapArt : public MapFixture {
 protected:
  static constexpr Rgba kSand{200, 180, 90};
  static constexpr Rgba kHero{0, 0, 250};
  static constexpr Rgba kBox{120, 60, 0};

  MapArt() { write_sheet("set.png", kSand); }

  /// Four plain tiles in a row: the ground, a player, a box and a goal.
  void write_sheet(const std::string& name, Rgba ground) const {
    Image image({64, 16}, ground);
    fill(image, {16, 0}, {16, 16}, kHero);
    fill(image, {32, 0}, {16, 16}, kBox);
    fill(image, {48, 0}, {16, 16}, {0, 200, 0});
    folder.write(name, must(encode_png(image)));
  }

  static std::string puzzle(const std::string& image = "set.png", const std::string& more = "") {
    return map_of({4, 1},
                  R"(<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source=")" + image +
                      R"("/><tile id="1" type="player"/><tile id="2" type="box"/><tile id="3" type="goal"/></tileset>
      <layer name="Ground" width="4" height="1"><data encoding="csv">1,1,1,1</data></layer>
      <layer name="Things" width="4" height="1"><data encoding="csv">2,3,0,4</data></layer>)" +
                      more);
  }

  static Piece top_piece(const Level& level, Cell cell) {
    return Resolver(level, standard_catalog()).resolve(level.board.at(cell).specs().back());
  }

  static std::vector<std::pair<int, int>> matches_of(const TextureEntry& entry) {
    std::vector<std::pair<int, int>> matches;
    for (const Terrain::Match& match : entry.terrain.value().matches) matches.emplace_back(match.mask, match.tile);
    return matches;
  }

  Project empty_project() const { return {.folder = folder / "game"}; }
};

TEST_F(MapArt, APieceTakesItsTileAlongAndPlaysAsItDoesWithoutArt) {
  const Level level = read(puzzle()).levels.at(0);
  ASSERT_EQ(level.decoration.size(), 1);
  EXPECT_EQ(level.decoration[0].name, "Ground");
  EXPECT_EQ(level.objective.name, "push");
  Play moved = Reducer::apply(must(Reducer::init(level)), Action::right).value();
  Painter painter(*level.art.get());
  const Image picture = render_state(moved.state, painter, 16);
  EXPECT_EQ(picture.at({8, 8}).alpha, 0);
  EXPECT_EQ(picture.at({24, 8}), kHero);
  EXPECT_EQ(picture.at({40, 8}), kBox);
  EXPECT_EQ(Reducer::apply(moved, Action::right).value().state.status(), GameStatus::won);
}

TEST_F(MapArt, AWallWithNoPictureIsUnseenOnlyWhereTheMapPaintsSomething) {
  std::string map = puzzle("set.png", objects(R"(<object id="1" type="wall" x="0" y="0" width="64" height="16"/>)"));
  map.replace(map.find("1,1,1,1"), 7, "1,1,0,1");
  const Level level = read(map).levels.at(0);
  EXPECT_EQ(level.board.at({0, 0}).specs().back(), EntitySpec::of("wall_unseen"));
  EXPECT_EQ(level.board.at({2, 0}).specs().back(), EntitySpec::of("wall"));
  EXPECT_EQ(top_piece(level, {0, 0}).get<Colour>().value().tint.alpha, 0);
}

TEST_F(MapArt, AMappingMakesPiecesOfTilesAndLeavesLayersOut) {
  const std::string path =
      folder.write("map", puzzle("set.png", R"(<imagelayer name="Sky"><image source="set.png"/></imagelayer>)"));
  const LevelFile file = must(
      load_levels(path, {.pieces = json(R"({"set:0": "ice", "box": null, "layer:Sky": []})")}, standard_catalog()));
  const Level& level = file.levels.at(0);
  EXPECT_EQ(level.find_prefab(level.board.at({2, 0}).specs().back().prefab)->spec.prefab, "ice");
  EXPECT_EQ(top_piece(level, {2, 0}).get<Appearance>().value().name.text(), "set:0");
  ASSERT_EQ(level.decoration.size(), 1);
  EXPECT_EQ(level.decoration[0].tiles.at({1, 0}), (Tile{Symbol("set"), 2}));
  std::vector<std::string> items;
  for (const ImportReport::Item& item : file.report.items)
    items.push_back(item.kind.name + " " + item.kind.becomes + " " + std::to_string(item.picture.number));
  EXPECT_THAT(items, ElementsAre("set:0 ice 0", "set:1 agent 1", "set:2 decoration 2", "set:3 exit 3"));
}

TEST_F(MapArt, AMissingImageIsAWarningAndPiecesKeepTheirUsualLook) {
  folder.write("notes.png", "no picture");
  for (const std::string image : {"gone.png", "notes.png", "."}) {
    EXPECT_THAT(letters(read(puzzle(image))), ElementsAre("abse"));
    EXPECT_EQ(read(puzzle(image)).levels.at(0).art.get(), nullptr);
    const LevelFile file = read(puzzle(image, R"(<imagelayer><image source="set.png"/></imagelayer>)"));
    EXPECT_THAT(notes(file), HasSubstr("placeholders stand in for images that cannot be read: " + image));
    EXPECT_EQ(piece(file, {0, 0}), EntitySpec::of("agent"));
    EXPECT_FALSE(file.levels[0].decoration.at(0).tiles.at({0, 0}).empty());
    EXPECT_EQ(errors(file), "");
    const ProjectImport brought = must(bring_into_project(empty_project(), file.levels));
    ASSERT_EQ(brought.images.size(), 1);
    EXPECT_EQ(brought.images[0].file, "art/set.png");
    EXPECT_EQ(brought.warnings.size(), 1);
  }
}

TEST_F(MapArt, AnImageIsFoundAsWindowsSpellsIt) {
  write_sheet("art/set.png", kSand);
  EXPECT_EQ(read(puzzle("Art\\SET.PNG")).levels.at(0).art.get()->sheets.at(0).path, "art/set.png");
}

TEST_F(MapArt, ACollectionKeepsItsPartsAndAnimations) {
  const Level level = read(R"({"type": "map", "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [
    {"firstgid": 1, "name": "bits", "tilewidth": 20, "tileheight": 16, "tiles": [
      {"id": 0, "image": "set.png", "x": 16, "y": 0, "width": 16, "height": 16,
       "animation": [{"tileid": 0, "duration": 50}, {"tileid": 7, "duration": 70}]},
      {"id": 7, "image": "set.png"}]}], "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [1]}]})")
                          .levels.at(0);
  const Sheet& sheet = level.art.get()->sheets.at(0);
  EXPECT_EQ(sheet.tiles.at(0), (SheetTile{"set.png", Region{{16, 0}, {16, 16}}, {{0, 50}, {7, 70}}}));
  EXPECT_EQ(sheet.tiles.at(7), SheetTile{"set.png"});
  EXPECT_EQ(level.decoration.at(0).offset, Vec2{});
}

TEST_F(MapArt, ALevelWithImportedArtComesBackFromItsFileAndFromTiled) {
  const Level level = read(puzzle()).levels.at(0);
  must(save_level(level, folder / "level.json"));
  const Level saved = must(load_level(folder / "level.json"));
  EXPECT_EQ(saved.board, level.board);
  EXPECT_EQ(saved.decoration, level.decoration);
  EXPECT_TRUE(saved.art == level.art);
  Painter painter(*level.art.get());
  must(save_tiled(saved, folder / "out.tmj", painter, standard_catalog()));
  Level back = must(load_levels(folder / "out.tmj", {}, standard_catalog())).levels.at(0);
  EXPECT_EQ(back.art.get()->sheets.at(0).path, "out.art-1.png");
  back.art =
      SharedArt(with_paths(*back.art.get(), [&](const std::string&) { return saved.art.get()->sheets.at(0).path; }));
  EXPECT_EQ(write_level(back), write_level(saved));
}

TEST_F(MapArt, AProjectSharesEqualArtAndRenamesTheRest) {
  write_sheet("other/set.png", {1, 2, 3});
  const Level sand = read(puzzle()).levels.at(0);
  const Level dark = read(puzzle("other/set.png")).levels.at(0);
  const ProjectImport first = must(bring_into_project(empty_project(), {sand}));
  ASSERT_EQ(first.images.size(), 1);
  EXPECT_EQ(first.images[0].file, "art/set.png");
  folder.write("game/art/set.png", *first.images[0].text);

  const ProjectImport second = must(bring_into_project(first.project, {sand, dark}));
  ASSERT_EQ(second.images.size(), 1);
  EXPECT_EQ(second.images[0].file, "art/set-2.png");
  const TextureMap& art = *second.project.art.get();
  ASSERT_EQ(art.sheets.size(), 2);
  EXPECT_EQ(art.find_sheet("set 2")->path, "set-2.png");
  EXPECT_EQ(art.entries.size(), 6);
  EXPECT_EQ(second.levels[0], first.levels[0]);
  EXPECT_EQ(second.levels[1].art.get(), nullptr);
  EXPECT_EQ(second.levels[1].decoration.at(0).tiles.at({0, 0}).sheet.text(), "set 2");
  EXPECT_EQ(top_piece(second.levels[1], {0, 0}).get<Appearance>().value().name.text(), "set 2:1");
}

TEST_F(MapArt, ATileCanBecomeAPieceOfTheProject) {
  Project project = empty_project();
  project.definitions.prefabs.push_back({"dune", EntitySpec::of("wall")});
  const Mapping mapping = mapping_for(project, {.pieces = json(R"({"set:0": "dune"})")});
  const LevelFile file = must(load_levels(folder.write("map", puzzle()), mapping, standard_catalog()));
  const Level level = must(bring_into_project(project, file.levels)).levels.at(0);
  EXPECT_EQ(level.find_prefab("dune"), nullptr);
  EXPECT_EQ(level.find_prefab("dune_set_0")->spec.prefab, "dune");
}

TEST_F(MapArt, ATilesetGivesATerrainForEachColour) {
  const TextureMap map = must(load_tileset(folder.write("parts/set.tsx", R"(
    <tileset name="set" tilewidth="16" tileheight="16"><image source="../set.png"/><tile id="3" probability="0.25"/>
    <wangsets>
      <wangset type="corner"><wangcolor name="Sand"/><wangcolor name="Sea"/><wangcolor name="Rock"/>
        <wangtile tileid="0" wangid="0,1,0,2,0,2,0,1"/><wangtile tileid="1" wangid="0,1,0,3,0,3,0,1"/>
        <wangtile tileid="2" wangid="0,1,0,1,0,2,0,1"/><wangtile tileid="3" wangid="0,1,0,1,0,1,0,1"/></wangset>
      <wangset type="edge"><wangcolor name="Road"/><wangtile tileid="1" wangid="1,0,0,0,1,0,0,0"/></wangset>
      <wangset type="mixed"><wangcolor name="Road"/><wangtile tileid="2" wangid="1,1,1,0,0,0,0,0"/></wangset>
    </wangsets></tileset>)")));
  EXPECT_EQ(map.sheets.at(0), (Sheet{.name = "set", .path = "../set.png", .columns = 4}));
  ASSERT_EQ(map.entries.size(), 5);
  EXPECT_EQ(map.entries[0].terrain->kind, Terrain::Kind::corners);
  EXPECT_THAT(matches_of(map.entries[0]), ElementsAre(std::pair(130, 0), std::pair(138, 2), std::pair(170, 3)));
  EXPECT_EQ(map.entries[0].terrain->matches.back().weight, 0.25);
  EXPECT_EQ(map.entries[3].terrain->kind, Terrain::Kind::edges);
  EXPECT_THAT(matches_of(map.entries[3]), ElementsAre(std::pair(17, 1)));
  EXPECT_EQ(map.entries[4].appearance, "Road 2");
  EXPECT_EQ(map.entries[4].terrain->kind, Terrain::Kind::mixed);
}

TEST_F(MapArt, OldTerrainTypesAndWangSetsAreReadToo) {
  const std::vector<std::string> tilesets{
      R"(<tileset tilewidth="16"><image source="set.png"/><terraintypes><terrain name="Sea"/></terraintypes>
         <tile id="2" terrain="0,,,0"/></tileset>)",
      R"({"tilewidth": 16, "image": "set.png", "terrains": [{"name": "Sea"}], "tiles": {"2": {"terrain": [0, -1, -1, 0]}}})",
      R"(<tileset tilewidth="16"><image source="set.png"/><wangsets><wangset><wangcornercolor name="Sea"/>
         <wangtile tileid="2" wangid="0x10001000"/></wangset></wangsets></tileset>)"};
  for (const std::string& text : tilesets) {
    const TextureEntry entry = must(load_tileset(folder.write("old.json", text))).entries.at(0);
    EXPECT_EQ(entry.appearance + " " + entry.sheet, "Sea old");
    EXPECT_THAT(matches_of(entry), ElementsAre(std::pair(136, 2)));
  }
  EXPECT_THAT(load_tileset(folder.write("map.tmx", puzzle())).error().text(),
              HasSubstr("map.tmx: it is not a Tiled tileset"));
  EXPECT_THAT(load_tileset(folder.write("bare.tsx", "<tileset/>")).error().text(), HasSubstr("names no image"));
}

TEST_F(MapArt, TooManySheetsAreRefused) {
  std::string tilesets;
  for (int i = 1; i <= 1001; ++i)
    tilesets += R"(<tileset firstgid=")" + std::to_string(i) + R"("><image source="set.png"/></tileset>)";
  EXPECT_THAT(load_levels(folder.write("map", map_of({1, 1}, tilesets)), {}, standard_catalog()).error().text(),
              HasSubstr("more than 1000 tilesets and image layers"));
}

}  // namespace
}  // namespace gridwright::testing
