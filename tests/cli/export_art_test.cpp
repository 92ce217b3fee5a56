// Exports and Tiled maps of a project that has art.

#include "engine/interchange/level_files.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/render/texture_map.hpp"
#include "tests/cli/shell_session.hpp"
#include "tests/support/art_project.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::Not;

class ExportedArt : public ShellSession {
 protected:
  ExportedArt() { write_art_project(folder / "game"); }

  Image drawn(const std::string& arguments) {
    EXPECT_EQ(run("render " + arguments + " --cell-size 8 -o drawn.png --force"), 0) << errors;
    EXPECT_EQ(errors, "") << arguments;
    return must(load_image(folder / "drawn.png"));
  }
  std::string text_of(const std::string& name) const { return must(read_file(folder / name)); }
  std::set<std::string> appearances_in(const std::string& name) const {
    std::set<std::string> names;
    for (const TextureEntry& entry : must(load_texture_map(folder / name)).entries) names.insert(entry.appearance);
    return names;
  }
};

TEST_F(ExportedArt, APackLooksAsItsProjectDidAndNeedsNothingOfIt) {
  const std::array before{drawn("game/yard.json"), drawn("game/pond.json"), drawn("game/yard.json --actions right")};
  ASSERT_EQ(sh("gridwright export game -o pack && gridwright export game/pond.json -o alone.json && rm -r game"), 0)
      << errors;
  EXPECT_TRUE(drawn("pack/01-yard.json --textures pack/atlas").pixels == before[0].pixels);
  EXPECT_TRUE(drawn("pack/02-pond.json --textures pack/atlas").pixels == before[1].pixels);
  EXPECT_TRUE(drawn("pack/01-yard.json --textures pack/atlas --actions right").pixels == before[2].pixels);
  EXPECT_TRUE(drawn("pack/01-yard.json").pixels == before[0].pixels);
  EXPECT_TRUE(drawn("alone.json").pixels == before[1].pixels);
  EXPECT_THAT(text_of("pack/01-yard.json"), Not(HasSubstr("project")));
  const Value index = must(read_json_file(folder / "pack/pack.json"));
  EXPECT_EQ(index["name"], "Garden");
  EXPECT_EQ(index["exported"].items().at(1)["chapter"], "Wet");
}

TEST_F(ExportedArt, TheAtlasHoldsOnlyWhatIsUsedAtItsOwnSize) {
  ASSERT_EQ(run("export game -o pack"), 0) << errors;
  EXPECT_THAT(appearances_in("pack/atlas"), ElementsAre("exit", "floor", "grass", "human", "statue", "wall"));
  const TextureMap atlas = must(load_texture_map(folder / "pack/atlas"));
  EXPECT_THAT(atlas.find_sheet("tall")->tiles, ElementsAre(Key(0), Key(1), Key(2)));
  const auto& ground = atlas.find_sheet("ground")->tiles;
  EXPECT_TRUE(ground.contains(21) && ground.contains(27) && !ground.contains(18) && !ground.contains(31));
  EXPECT_EQ(ground.at(20).frames.size(), 2U);
  const Region hero = atlas.find_sheet("tall")->tiles.at(0).region.value();
  EXPECT_EQ(hero.size, (Size{8, 12}));
  const Image image = must(load_image(folder / "pack/atlas/atlas.png"));
  EXPECT_EQ(image.at(hero.corner + Offset{9, 13}), image.at(hero.corner + Offset{7, 11}));
}

TEST_F(ExportedArt, AnAtlasHasWhatOnlyPlayBringsAbout) {
  Level level = board({"@.E", "..."});
  level.board.add({0, 1}, EntitySpec::of("pit"));
  level.board.add({2, 1}, EntitySpec::of("turret"));
  save("traps.json", level);
  ASSERT_EQ(run("export traps.json -o pack --atlas"), 0) << errors;
  EXPECT_THAT(appearances_in("pack/atlas"),
              ElementsAre("exit", "filled_pit", "floor", "human", "pit", "shot", "turret"));
  EXPECT_THAT(text_of("pack/atlas/textures.json"), HasSubstr(R"("version": 1)"));
}

TEST_F(ExportedArt, ExportingAgainKeepsWhatOtherLevelsNeedAndClearsUp) {
  const Image before = drawn("game/pond.json");
  ASSERT_EQ(sh("gridwright export game -o pack && gridwright export game -o pack --levels 1"), 0) << errors;
  EXPECT_TRUE(drawn("pack/02-pond.json --textures pack/atlas").pixels == before.pixels);
  ASSERT_EQ(sh("gridwright export game -o pack --no-art >/dev/null && find pack -type f | sort"), 0) << errors;
  EXPECT_EQ(out, "pack/01-yard.json\npack/02-pond.json\npack/pack.json\n");
}

TEST_F(ExportedArt, AMissingImageOrAFileInTheWayStopsIt) {
  folder.write("alone.atlas.png", "mine");
  expect_refusal("export game/pond.json -o alone.json", 2, "alone.atlas.png");
  std::filesystem::remove(folder / "game/art/tall.png");
  expect_refusal("export game -o pack", 2, "tall.png");
}

TEST_F(ExportedArt, ATiledMapImportsWithTheSameDecorationAndLook) {
  for (const std::string name : {"yard", "pond"}) {
    ASSERT_EQ(run("convert game/" + name + ".json -o " + name + ".tmj"), 0) << errors;
    const Level source = must(load_level(folder / ("game/" + name + ".json")));
    const Level back = must(load_levels(folder / (name + ".tmj"), {}, standard_catalog())).levels.at(0);
    EXPECT_EQ(back.decoration, source.decoration) << name;
    EXPECT_EQ(back.board, source.board) << name;
    EXPECT_TRUE(drawn(name + ".tmj").pixels == drawn("game/" + name + ".json").pixels) << name;
  }
}

TEST_F(ExportedArt, APlainColourDoesNotSetTheSizeOfATiledMapsTiles) {
  Level level = board({"@E"});
  level.art = SharedArt(
      {"", folder / "game/art", {}, {}, {}, {{"colour", "water.png", {1, 1}}, {"water", "water.png", {8, 8}}}});
  must(save_level(level, folder / "plain.json"));
  ASSERT_EQ(run("convert plain.json -o plain.tmj"), 0) << errors;
  EXPECT_EQ(must(read_json_file(folder / "plain.tmj"))["tilewidth"], 8);
}

TEST_F(ExportedArt, TiledDrawsTheMapAsGridwrightDoes) {
  if (sh("command -v tmxrasterizer") != 0) GTEST_SKIP() << "tmxrasterizer, which comes with Tiled, is not installed";
  ASSERT_EQ(
      sh("gridwright convert game/yard.json -o yard.tmj && QT_QPA_PLATFORM=offscreen tmxrasterizer --no-smoothing "
         "yard.tmj tiled.png"),
      0)
      << errors;
  const Image theirs = must(load_image(folder / "tiled.png"));
  const Image ours = drawn("game/yard.json");
  ASSERT_EQ(theirs.size, (Size{48, 32}));
  // Ours has a margin for what is taller than the top row, and mixes colours with other rounding.
  const Offset margin{0, ours.size.height - theirs.size.height};
  for (unsigned i = 0; i < theirs.pixels.size(); ++i) {
    const Cell pixel = theirs.size.cell(i);
    const Rgba one = theirs.pixels[i];
    const Rgba other = ours.at(pixel + margin);
    ASSERT_LE(std::abs(one.red - other.red) + std::abs(one.green - other.green) + std::abs(one.blue - other.blue), 9)
        << pixel.x << ", " << pixel.y;
  }
}

}  // namespace
}  // namespace gridwright::testing
