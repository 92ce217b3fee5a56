// The keys `decoration` and `art` of a level file.

#include <gmock/gmock.h>

#include <filesystem>
#include <random>

#include "engine/base/json.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/formats/decoration_json.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/level_writer.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/level_mending.hpp"
#include "engine/level/from_state.hpp"
#include "engine/platform/files.hpp"
#include "engine/play/fingerprint.hpp"
#include "engine/publish/level_diff.hpp"
#include "engine/render/texture_map.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string level_text_with(const std::string& keys, int version = 2) {
  return R"({"format": "gridwright-level", "version": )" + std::to_string(version) + R"(, "width": 2, "height": 1, )" +
         keys + "}";
}

Level decorated_yard() {
  Level level = board({"@.E"});
  DecorationLayer& layer = level.decoration.emplace_back(DecorationLayer{.name = "Plants"});
  for (int x = 0; x < 6; ++x) layer.tiles.set({x, 0}, {Symbol("garden"), 4});
  layer.tiles.set({1, 2}, {Symbol("barn"), 7, Tile::kFlipX | Tile::kFlipDiagonal});
  return level;
}

TEST(DecorationFile, HasALineForEachRow) {
  const std::string text = write_level(decorated_yard());
  EXPECT_THAT(text, HasSubstr(R"("version": 2)"));
  EXPECT_THAT(text, HasSubstr(R"(  "decoration": [
    {"name": "Plants", "sheets": ["garden", "barn"], "rows": [
      "4*6",
      "",
      ". 1:7xd"
    ]}
  ]
)"));
}

TEST(DecorationFile, RandomLayersOpenAsTheyWereSaved) {
  std::mt19937 random(7);
  const auto below = [&](int count) { return static_cast<int>(random() % static_cast<unsigned>(count)); };
  for (int round = 0; round < 40; ++round) {
    Level level = make_level({2, 2});
    level.decoration.push_back({.place = static_cast<DecorationLayer::Place>(below(3)),
                                .is_visible = below(2) == 0,
                                .opacity = below(8) / 7.0,
                                .offset = {below(9) / 3.0, -1},
                                .step = {1, (1 + below(4)) / 3.0},
                                .repeats_y = below(2) == 0});
    for (int i = below(200); i > 0; --i) {
      const Tile tile{Symbol(std::string(1, static_cast<char>('a' + below(3)))), below(3),
                      static_cast<std::uint8_t>(below(8))};
      const Cell start{below(60) - 20, below(40) - 20};
      for (int x = below(7); x >= 0; --x) level.decoration[0].tiles.set(start + Offset{x, 0}, tile);
    }
    EXPECT_EQ(must(parse_level(must(write_checked(level, standard_catalog())))).decoration, level.decoration);
  }
}

TEST(DecorationFile, InVersionOneTheKeysAreAStudios) {
  Level level = must(parse_level(level_text_with(R"("art": "Ann", "decoration": [1])", 1)));
  EXPECT_TRUE(level.decoration.empty());
  EXPECT_THAT(must(write_checked(level, standard_catalog())), HasSubstr(R"("art": "Ann")"));
  level.decoration.emplace_back();
  EXPECT_THAT(must(write_checked(level, standard_catalog())), HasSubstr(R"("old_decoration": [1])"));
}

TEST(DecorationFile, AMistakeIsToldWithItsPlace) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"sheets": ["a"], "rows": ["1", "2 q"]})", R"(/decoration/0/rows/1: "q" is no tile)"},
      {R"({"sheets": ["a"], "rows": ["1:2"]})", "no tile of the layer's 1 sheet"},
      {R"({"sheets": ["a"], "rows": ["1*99999"]})", "at most 32768 cells"},
      {R"({"sheets": ["a"], "rows": ["99999999999"]})", "is no tile"},
      {R"({"step": [0, 1]})", "/decoration/0/step: must be [x, y]"},
      {R"({"opacty": 1})", R"(the nearest is "opacity")"},
      {"3", "/decoration/0: must be an object"}};
  for (const auto& [layer, complaint] : cases)
    EXPECT_THAT(parse_level(level_text_with(R"("decoration": [)" + layer + "]")).error().text(), HasSubstr(complaint));
  EXPECT_THAT(parse_level(level_text_with(R"("art": {"entries": [3]})")).error().place, HasSubstr("/art/entries/0"));
}

TEST(DecorationFile, ASmallFileOfTooManyTilesIsRefused) {
  const Value layer =
      Value::object({{"sheets", Value::list({"a"})}, {"rows", Value::list(Value::List(2000, "0*32000"))}});
  EXPECT_THAT(decoration_from_value(Value::list({layer})).error().message, HasSubstr("more than 131072 squares"));
}

TEST(DecorationFile, MendingSetsAsideOnlyTheLayerThatIsWrong) {
  const TemporaryFolder folder;
  must(write_file(folder / "a.json", level_text_with(R"("decoration": [{"rows": ["?"]}, {"name": "Kept"}])")));
  const Level level = must(load_for_mending(folder / "a.json", standard_catalog())).level;
  ASSERT_EQ(level.decoration.size(), 1U);
  EXPECT_EQ(level.decoration[0].name, "Kept");
}

TEST(DecorationFile, PlayKeepsItAndNeverSeesIt) {
  const Level level = decorated_yard();
  EXPECT_EQ(from_state(play(level, "r"), level).decoration, level.decoration);
  EXPECT_EQ(fingerprint_of(play(level)), fingerprint_of(play(board({"@.E"}))));
  EXPECT_EQ(without_labels(level), without_labels(board({"@.E"})));
}

TEST(DecorationFile, ADiffNamesTheTilesAndSettings) {
  const Level before = decorated_yard();
  Level after = before;
  after.decoration[0].opacity = 0.5;
  after.decoration[0].tiles.set({1, 2}, {});
  after.decoration[0].tiles.set({40, 40}, {Symbol("barn"), 1});
  after.decoration.push_back({.name = "Roof"});
  std::vector<std::string> lines;
  for (const LevelChange& change : diff_levels(before, after, standard_catalog()))
    lines.push_back(change.field + " " + to_json(change.before) + " " + to_json(change.after));
  EXPECT_THAT(lines,
              ElementsAre("decoration.Plants.opacity 1 0.5", R"(decoration.Plants at [1, 2] "barn 7xd" null)",
                          R"(decoration.Plants at [40, 40] null "barn 1")", R"(decoration.Roof null "0 tiles")"));
}

class OwnArtFile : public ::testing::Test {
 protected:
  void SetUp() override {
    must(make_folder(folder / "maps"));
    must(make_folder(folder / "other/deep"));
    Level level = board({"@.E"});
    level.art = SharedArt({.name = "",
                           .folder = folder / "maps",
                           .entries = {},
                           .group_rules = {},
                           .group_colours = {},
                           .sheets = {{.name = "garden", .path = "garden.png"}}});
    must(save_level(level, folder / "maps/a.json"));
    loaded = must(load_level(folder / "maps/a.json"));
  }

  TemporaryFolder folder;
  Level loaded;
};

TEST_F(OwnArtFile, ItsImagesAreFoundFromWhereverItIsSaved) {
  EXPECT_THAT(loaded.art.get()->files(), ElementsAre(folder / "maps/garden.png"));
  EXPECT_THAT(must(save_level(loaded, folder / "other/deep/b.json")), HasSubstr(R"("../../maps/garden.png")"));
  EXPECT_THAT(must(load_level(folder / "other/deep/b.json")).art.get()->files(),
              ElementsAre(folder / "maps/garden.png"));
}

TEST_F(OwnArtFile, ASavedPlayFindsThemAfterTheFolderHasMoved) {
  must(save_play(Timeline(must(Recording::of(loaded, standard_catalog()))), folder / "other/a.play.json"));
  must(make_folder(folder / "moved"));
  for (const std::string name : {"maps", "other"}) std::filesystem::rename(folder / name, folder / ("moved/" + name));
  const Timeline opened = must(load_play(folder / "moved/other/a.play.json", standard_catalog()));
  EXPECT_THAT(opened.recording().level().art.get()->files(), ElementsAre(folder / "moved/maps/garden.png"));
}

}  // namespace
}  // namespace gridwright::testing
