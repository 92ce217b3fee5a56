#include "engine/render/texture_map.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "engine/pictures/layered_art.hpp"
#include "engine/pictures/texture_lint.hpp"
#include "engine/render/terrain.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

using ::testing::HasSubstr;

Result<TextureMap> texture_map_of(const std::string& keys) {
  return parse_texture_map(R"({"format": "gridwright-textures", "version": 2, )" + keys + "}");
}

TEST(TextureMapFile, EveryKeyIsWrittenAsItWasRead) {
  const std::string text = R"({
  "format": "gridwright-textures",
  "version": 2,
  "base": "paper",
  "cell_size": 8,
  "shows_aids": true,
  "sheets": [
    {"name": "s", "image": "a.png", "tile_size": [16, 24], "margin": 1, "spacing": 2, "cell_size": 16, "offset": [0, -4], "columns": 8, "transparent": "#ff00ff"}, // ours
    {"name": "t", "tile_size": 16, "tiles": {"3": {"image": "b.png", "region": [1, 2, 3, 4], "frames": [4, [3, 50]]}}}
  ],
  "entries": [
    {"appearance": "a", "facing": "up", "sheet": "s", "frames": [1, 2], "milliseconds": 250, "pivot": [7.5, 20]},
    {"appearance": "b", "sheet": "s", "tiles": [0, 0, 5]},
    {"appearance": "c", "sheet": "s", "terrain": {"layout": "edges_4x4", "first": 12, "tiles": [[85, 7, 0.5]], "joins": ["b"]}},
    {"appearance": "d", "sheet": "t", "terrain": {"kind": "corners", "tiles": [[170, 3]], "joins_outside": false}},
    {"appearance": "e", "image": "e.png", "cell_size": 32, "shows_aids": false}
  ]
}
)";
  const TextureMap map = must(parse_texture_map(text));
  EXPECT_EQ(write_texture_map(map, text), text);
  EXPECT_EQ(map.sheets[0].tiles.at(1).frames, (std::vector<Frame>{{1, 250}, {2, 250}}));
  EXPECT_EQ(map.entries[2].terrain->matches.at(15), (Terrain::Match{0, 39}));
  EXPECT_TRUE(must(texture_map_from_value(texture_map_to_value(map))) == map);
}

TEST(TextureMapFile, StaysVersionOneUntilItNeedsMore) {
  TextureMap map = must(texture_map_of(R"("entries": [{"appearance": "a", "image": "a.png"}])"));
  EXPECT_THAT(write_texture_map(map), HasSubstr(R"("version": 1)"));
  map.entries[0].pivot = Vec2{};
  EXPECT_THAT(write_texture_map(map), HasSubstr(R"("version": 2)"));
}

TEST(TextureMapFile, AMistakeNamesItsPlace) {
  const std::string start =
      R"("sheets": [{"name": "s", "columns": 4}, {"name": "t"}], "entries": [{"appearance": "a", )";
  const std::map<std::string, std::string> mistakes{
      {R"("sheet": "s")", "/entries/0: a sheet needs one of"},
      {R"("image": "a.png", "tile": 1)", "/entries/0: tiles need the name of their sheet"},
      {R"("sheet": "s", "tiles": [1, -1])", "/entries/0/tiles/1: must be a whole number"},
      {R"("sheet": "s", "tile": 1, "facing": "north")", "up, down, left, right"},
      {R"("sheet": "s", "tile": 1, "pivot": [1e9, 0])", "/entries/0/pivot"},
      {R"("sheet": "u", "frames": [1, 2])", R"(/entries/0/frames: needs the sheet "u")"},
      {R"("sheet": "s", "frames": [1, 2]}, {"appearance": "b", "sheet": "s", "tile": 1)", "start with another frame"},
      {R"("sheet": "s", "terrain": {"layout": "edges_4x4", "first": 1})", "does not fit from tile 1 in 4 columns"},
      {R"("sheet": "t", "terrain": {"layout": "edges_4x4"})", "columns"},
      {R"("sheet": "s", "terrain": {"kind": "edges", "tiles": [[256, 0]]})", "/terrain/tiles/0/0"}};
  for (const auto& [keys, message] : mistakes)
    EXPECT_THAT(texture_map_of(start + keys + "}]").error().text(), HasSubstr(message));
  EXPECT_THAT(texture_map_of(R"("sheets": [{"name": "s"}, {"name": "s"}])").error().text(), HasSubstr("another sheet"));
  EXPECT_THAT(texture_map_of(R"("sheets": [{"name": "s", "tile_size": 0}])").error().text(), HasSubstr("/tile_size"));
}

TEST(TextureMapFile, WhatCouldNeverBeDrawnIsAWarning) {
  const TextureMap map = must(texture_map_of(R"("sheets": [{"name": "land", "image": "a.png"}], "entries": [
      {"appearance": "water", "sheet": "lnad", "tile": 0}, {"appearance": "water", "sheet": "land", "tile": 1},
      {"appearance": "wall", "sheet": "land", "terrain": {"kind": "edges", "joins": ["door", "watre"]}}])"));
  std::vector<std::string> places;
  for (const Error& warning : texture_warnings(map, "", standard_style(), standard_catalog()))
    places.push_back(warning.place);
  EXPECT_THAT(places,
              ::testing::ElementsAre("/entries/0/sheet", "/entries/1", "/entries/2", "/entries/2/terrain/joins/1"));
}

TEST(TextureMapFile, PathsFollowAMoveAndMayComeFromWindows) {
  const TemporaryFolder folder;
  std::filesystem::create_directories(folder / "art/Pieces");
  folder.write("art/Pieces/Hero.PNG", "");
  TextureMap map = must(texture_map_of(
      R"("sheets": [{"name": "s", "image": "pieces\\hero.png", "tiles": {"1": {"image": "b.png"}, "2": {}}}])"));
  map.folder = folder / "art";
  const Sheet moved = moved_to(map, folder / "levels").sheets[0];
  EXPECT_EQ(moved.path, "../art/Pieces/Hero.PNG");
  EXPECT_EQ(moved.tiles.at(1).path, "../art/b.png");
  EXPECT_EQ(moved.tiles.at(2).path, "");
}

TEST(TextureMapFile, ALowerMapKeepsItsOwnSheetsAndSettings) {
  const TextureMap both = laid_over(
      must(texture_map_of(R"("cell_size": 16, "sheets": [{"name": "s", "image": "upper.png"}], "entries": [
          {"appearance": "human", "image": "h.png"}, {"appearance": "door", "with": ["locked"], "image": "d.png"}])")),
      must(texture_map_of(R"("shows_aids": true, "sheets": [{"name": "s", "image": "/lower.png"}], "entries": [
          {"appearance": "human", "with": ["dead"], "image": "x.png"}, {"appearance": "door", "sheet": "s", "tile": 0}])")));
  ASSERT_EQ(both.entries.size(), 3U);
  EXPECT_EQ(both.find_sheet("s")->path, "upper.png");
  EXPECT_EQ(both.find_sheet(both.entries[2].sheet)->path, "/lower.png");
  EXPECT_EQ(both.entries[2].cell_size, 0);
  EXPECT_EQ(both.entries[2].shows_aids, true);
  EXPECT_THAT(
      over_its_base(must(texture_map_of(R"("base": "../papre")")), source_path("assets/textures")).error().text(),
      HasSubstr("/base: unknown bundled texture map"));
}

TEST(TerrainLayouts, EachHasATileForEveryCase) {
  for (const TerrainLayout& layout : terrain_layouts()) {
    ASSERT_EQ(layout.masks.size(), layout.size.area()) << layout.name;
    if (layout.name == "box_3x3") continue;
    const Terrain terrain = terrain_from_layout(layout, 0, layout.size.width).value();
    std::set<int> used;
    for (int around = 0; around < 256; ++around) {
      const int mask = terrain_mask(layout.kind, static_cast<std::uint8_t>(around));
      const int tile = terrain_tile(terrain, static_cast<std::uint8_t>(around), 0).value();
      used.insert(tile);
      const bool is_thin = layout.kind == Terrain::Kind::corners && mask == 0;
      EXPECT_EQ(layout.masks.at(static_cast<std::size_t>(tile)), is_thin ? 170 : mask) << layout.name;
    }
    EXPECT_EQ(used.size(), (std::array{16U, 15U, 47U}.at(static_cast<std::size_t>(layout.kind)))) << layout.name;
  }
}

TEST(TerrainLayouts, AMissingCaseGetsTheMostSimilarAndWeightsCount) {
  const Terrain terrain{Terrain::Kind::mixed, {{255, 1, 3}, {255, 2, 0}, {255, 3, 1}, {124, 4}}};
  EXPECT_EQ(terrain_tile(terrain, 253, 0), 1);
  EXPECT_EQ(terrain_tile(terrain, 255, 0xBFFFFFFF), 1);
  EXPECT_EQ(terrain_tile(terrain, 255, 0xC0000000), 3);
  EXPECT_EQ(terrain_tile(terrain, 84, 0), 4);
  EXPECT_EQ(terrain_tile({}, 0, 0), std::nullopt);
}

}  // namespace
}  // namespace gridwright::testing
