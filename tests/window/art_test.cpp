#include <gmock/gmock.h>

#include "engine/formats/level_json.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/render/texture_map.hpp"
#include "tests/support/cases.hpp"
#include "tests/window/editor_driver.hpp"

namespace gridwright::testing {
namespace {

class Art : public ::testing::Test, public EditorDriver {
 protected:
  /// Opens a level, and leaves beside it an image of 6 by 4 tiles.
  void start_level(const std::string& more) {
    must(save_png(Image({96, 64}, {200, 40, 40, 255}), folder / "tiles.png"));
    start({folder.write("a.json",
                        R"({"format": "gridwright-level", "version": 2, "width": 5, "height": 2,
        "legend": {".": ["floor"], "@": ["floor", "agent"], "E": ["floor", "exit"]},
        "map": ["@....", "....E"])" +
                            more + "}")});
  }
  void add_sheet() {
    click("Add a sheet...");
    type(folder / "tiles.png");
    keys("Return");
    wait_for("dialog", "Sheets and pictures");
  }
};

TEST_F(Art, MakesAPieceFromATileAndGivesWallsTheirEdges) {
  folder.write("gridwright.json", R"({"format": "gridwright-project", "version": 1, "levels": ["a.json"]})");
  start_level(R"(, "project": "gridwright.json")");
  keys("shift+t");
  add_sheet();
  drag_in("sheet", {88, 8}, {88, 8});
  fill("sheets.piece_name", "apple");
  fill("sheets.search", "wall");
  click("piece:wall");
  click("Layout");
  drag_in("sheet", {24, 8}, {24, 8});
  EXPECT_EQ(report()["missing_masks"], 0);
  keys("ctrl+z");
  click("Edges");
  drag_in("sheet", {14, 8}, {18, 8});
  EXPECT_EQ(report()["missing_masks"], 14);
  keys("Escape");
  click(Cell{2, 0});
  keys("ctrl+s");
  const TextureMap map = must(load_texture_map(folder / "art"));
  ASSERT_EQ(map.entries.size(), 2U);
  EXPECT_EQ(map.entries[0].tiles, std::vector{5});
  EXPECT_THAT(map.entries[1].terrain->matches, ::testing::ElementsAre(Terrain::Match{4, 0}, Terrain::Match{64, 1}));
  EXPECT_EQ(must(load_level(folder / "a.json")).board.at({2, 0}).specs().back().prefab, "apple");
}

TEST_F(Art, PaintsAStampInALevelWithNoProject) {
  start_level("");
  click("panel:Tiles");
  add_sheet();
  click("Close");
  drag_in("tiles", {24, 8}, {40, 8});
  keys("x");
  click(Cell{1, 1});
  fill("layer.name", "Flowers");
  click("panel:Palette");
  click(Cell{3, 0});
  const Level level = save_and_load();
  ASSERT_EQ(level.decoration.size(), 1U);
  EXPECT_EQ(level.decoration[0].name, "Flowers");
  EXPECT_EQ(level.decoration[0].tiles.at({1, 1}), (Tile{Symbol("tiles"), 2, Tile::kFlipX}));
  EXPECT_EQ(level.decoration[0].tiles.at({2, 1}).number, 1);
  EXPECT_EQ(level.board.at({3, 0}).specs().back().prefab, "wall");
  EXPECT_THAT(level.art.get()->files(), ::testing::ElementsAre(folder / "tiles.png"));
}

}  // namespace
}  // namespace gridwright::testing
