// What the commands make of a level's own art and its images.

#include <filesystem>

#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_art.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/render/texture_map.hpp"
#include "tests/cli/imported_art_fixture.hpp"
#include "tests/support/art_project.hpp"

namespace gridwright::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class OwnArtFiles : public ImportedArt {
 protected:
  OwnArtFiles() {
    for (const char* name : {"source", "other", "out"}) std::filesystem::create_directory(folder / name);
    write_pattern("source/stones.png", {16, 8});
  }

  void write_decorated(const std::string& name, const std::string& layers, const std::string& art = kStones) const {
    folder.write(name, R"({"format": "gridwright-level", "version": 2, "width": 2, "height": 1, "objective": "exit",
        "legend": {"E": ["floor", "exit"], "@": ["floor", "agent"]}, "map": ["@E"], "art": )" +
                           art + R"(, "decoration": [)" + layers + "]}");
  }

  static constexpr const char* kStones = R"({"sheets": [{"name": "s", "image": "stones.png", "tile_size": 8}]})";
  static constexpr const char* kLayer = R"({"sheets": ["s"], "rows": ["0 1"]})";
};

TEST_F(OwnArtFiles, AllTheLayersOfAPictureShareOneBudget) {
  const auto errors_with = [&](int count, const std::string& cell_size) {
    const std::string layer = R"({"sheets": ["p"], "repeat_x": true, "repeat_y": true, "rows": ["0"]})";
    std::string layers = layer;
    for (int i = 1; i < count; ++i) layers += "," + layer;
    write_decorated("deep.json", layers,
                    R"({"sheets": [{"name": "p", "tile_size": 1, "cell_size": )" + cell_size + "}]}");
    const Outcome outcome = run("render deep.json --cell-size 4 --force -o deep.png");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return outcome.errors;
  };
  EXPECT_EQ(errors_with(50, "16"), "");
  EXPECT_THAT(errors_with(1000, "280"), HasSubstr("too many tiles"));
  EXPECT_THAT(errors_with(1000, "1"), HasSubstr("too many tiles"));
}

TEST_F(OwnArtFiles, AMissingImageIsExportedAsAPlaceholderOfTheTilesSize) {
  write_decorated("other/a.json", kLayer);
  const Outcome outcome = run("export other/a.json -o out/a.json");
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(outcome.errors, HasSubstr("stones.png"));
  const Level level = must(load_level(folder / "out/a.json"));
  EXPECT_EQ(level.art.get()->find_sheet("s")->tiles.at(1).region.value().size, (Size{8, 8}));
  EXPECT_NE(run("export other/a.json -o pack --atlas").status, 0);
}

TEST_F(OwnArtFiles, ValidateAndCheckTellOnceOfAMissingImageAndOfUnknownSheets) {
  write_decorated("source/a.json", kLayer);
  write_decorated("other/a.json", kLayer);
  write_decorated("other/b.json", R"({"sheets": ["moss"], "rows": ["0"]})");
  for (const std::string command : {"validate", "check"}) {
    EXPECT_THAT(run(command + " source/a.json").errors, Not(HasSubstr("placeholder")));
    const std::string errors = run(command + " other/a.json other/b.json").errors;
    EXPECT_THAT(errors, HasSubstr("stones.png"));
    EXPECT_EQ(errors.find("stones.png"), errors.rfind("stones.png"));
    EXPECT_THAT(errors, HasSubstr("no sheet named \"moss\""));
  }
}

TEST_F(OwnArtFiles, AProjectFindsImagesAsWindowsDoesAndLeavesALevelItsGroupColours) {
  TextureMap art{"", folder.path(), {}, {}, {{"red", Rgba{1, 2, 3}}}, {{"s", "Source\\Stones.PNG", {8, 8}}}};
  Level level = board({"@E"});
  level.art = SharedArt(art);
  Project project;
  project.folder = folder / "out";
  const ProjectImport brought = must(bring_into_project(project, {level}));
  EXPECT_TRUE(brought.warnings.empty());
  EXPECT_EQ(brought.images.size(), 1U);
  ASSERT_NE(brought.levels.at(0).art.get(), nullptr);
  EXPECT_TRUE(brought.levels.at(0).art.get()->group_colours == art.group_colours);
}

TEST_F(OwnArtFiles, ATiledMapLooksTheSameWhenMovedAwayFromItsSource) {
  write_decorated("source/a.json", R"({"sheets": ["s"], "place": "over", "rows": ["0 1"]})");
  const Image before = rendered("source/a.json", 8);
  ASSERT_EQ(run("convert source/a.json -o out/a.tmj").status, 0);
  EXPECT_THAT(text_of("out/a.tmj"), Not(HasSubstr("source/")));
  std::filesystem::remove_all(folder / "source");
  std::filesystem::rename(folder / "out", folder / "other/moved");
  EXPECT_TRUE(rendered("other/moved/a.tmj", 8).pixels == before.pixels);
}

TEST_F(OwnArtFiles, ATiledExportTellsOfAnAnimationThatItLeavesOut) {
  Sheet sheet{"s", "stones.png", {8, 8}};
  sheet.tiles[0].frames = {{0, 100}, {1, 100}};
  Level level = board({"@E"});
  level.art = SharedArt(TextureMap{"", folder / "source", {}, {}, {}, {sheet}});
  level.decoration.push_back({.name = "Sea", .repeats_x = true});
  level.decoration[0].tiles.set({}, {Symbol("s"), 0});
  must(save_level(level, folder / "source/a.json"));
  EXPECT_THAT(run("convert source/a.json -o out/a.tmj").errors, HasSubstr("the animation of the layer \"Sea\""));
}

TEST_F(OwnArtFiles, DiffTellsOfAChangedImage) {
  write_decorated("source/a.json", kLayer);
  write_decorated("other/a.json", kLayer);
  write_pattern("other/stones.png", {16, 8});
  EXPECT_THAT(run("diff source other").out, Not(HasSubstr("stones.png")));
  write_pattern("other/stones.png", {16, 16});
  EXPECT_THAT(run("diff source other").out, HasSubstr("image stones.png"));
  EXPECT_THAT(run("diff source/a.json other/a.json").out, HasSubstr("image stones.png"));
}

TEST_F(OwnArtFiles, ARefusedConvertCopiesNoImages) {
  write_art_project(folder / "game");
  Value level = json(text_of("game/yard.json"));
  level.set("art", json(R"({"sheets": [{"name": "s", "image": "../source/stones.png", "tile_size": 8}]})"));
  folder.write("game/loose.json", to_json(level));
  folder.write("game/taken.json", text_of("game/yard.json"));
  EXPECT_NE(run("convert game/loose.json -o game/taken.json").status, 0);
  EXPECT_FALSE(std::filesystem::exists(folder / "game/art/stones.png"));
  EXPECT_EQ(run("convert game/loose.json -o game/taken.json --force").status, 0);
  EXPECT_TRUE(std::filesystem::exists(folder / "game/art/stones.png"));
}

TEST_F(OwnArtFiles, AnImportTellsOfABackgroundThatCannotKeepItsScale) {
  folder.write("source/a.ldtk", R"({"jsonVersion": "1.5.3", "defaultGridSize": 16,
      "defs": {"layers": [], "entities": [], "tilesets": []},
      "levels": [{"identifier": "A", "pxWid": 160, "pxHei": 80, "bgRelPath": "stones.png", "bgPos": "Cover",
        "__bgPos": {"topLeftPx": [0, 0], "scale": [10, 10], "cropRect": [0, 0, 16, 8]},
        "layerInstances": [{"__identifier": "E", "__type": "Entities", "__gridSize": 16, "__cWid": 10, "__cHei": 5,
          "entityInstances": []}]}]})");
  EXPECT_THAT(run("validate source/a.ldtk").errors, HasSubstr("over 2% off their size"));
}

}  // namespace
}  // namespace gridwright::testing
