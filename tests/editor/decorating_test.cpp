#include "app/editor/model/decorating.hpp"

#include <set>

#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

class Decorating : public EditorFixture {
 protected:
  Decorating() { editor->add_tab(board({"......", "......", "......", "......"})); }

  void take(Size size, const std::vector<int>& numbers) const {
    TileBrush brush{{size}, editor->toolbox.options().tiles.layer, false, {{"s", folder / "s.png"}}};
    for (const int number : numbers) brush.stamp.tiles.push_back({Symbol("s"), number});
    editor->toolbox.choose_tiles(brush);
  }
  void stroke(const char* tool, Cell from, Cell to, Button button = Button::left) const {
    editor->toolbox.choose(tool);
    editor->toolbox.press(document(), over(from), button);
    editor->toolbox.point(document(), over(to));
    editor->toolbox.release(document());
  }
  const std::vector<DecorationLayer>& layers() const { return document().level().decoration; }
  Rows tiles(std::size_t layer = 0) const {
    Rows rows(4, "......");
    layers().at(layer).tiles.each([&](Cell cell, Tile tile) {
      rows.at(static_cast<std::size_t>(cell.y)).at(static_cast<std::size_t>(cell.x)) =
          static_cast<char>('0' + tile.number);
    });
    return rows;
  }
  Rows layer_names() const {
    Rows names;
    for (const std::size_t i : drawing_order(document().level())) names.push_back(layers()[i].name);
    return names;
  }
};

TEST_F(Decorating, AStrokeLaysWholeStampsAsOneStepAndLeavesThePieces) {
  const Level before = document().level();
  take({2, 2}, {1, 2, 3, 4});
  editor->toolbox.point(document(), over({0, 1}));
  EXPECT_EQ(editor->toolbox.preview().tiles->tiles.at({1, 2}).number, 4);
  EXPECT_THAT(layers(), IsEmpty());
  stroke("brush", {0, 1}, {4, 1});
  EXPECT_THAT(tiles(), ElementsAre("......", "121212", "343434", "......"));
  EXPECT_EQ(document().level().board, before.board);
  run("edit.undo");
  EXPECT_EQ(document().level(), before);
}

TEST_F(Decorating, LineRectangleFillAndErase) {
  take({1, 1}, {7});
  stroke("line", {2, 0}, {2, 3});
  take({2, 1}, {1, 2});
  stroke("rectangle", {3, 1}, {9, 2});
  stroke("fill", {0, 0}, {0, 0});
  EXPECT_THAT(tiles(), ElementsAre("127...", "127121", "127121", "127..."));
  stroke("fill", {2, 0}, {2, 0}, Button::right);
  stroke("eraser", {4, 0}, {4, 3});
  EXPECT_THAT(tiles(), ElementsAre("12....", "12.1.1", "12.1.1", "12...."));
  EXPECT_EQ(document().current_step(), 5U);
}

TEST_F(Decorating, AStampIsPickedFromTheBoardAndTurned) {
  take({2, 1}, {1, 2});
  stroke("brush", {0, 0}, {0, 0});
  take({1, 1}, {9});
  run("decoration.add");
  stroke("picker", {0, 0}, {1, 0});
  EXPECT_EQ(editor->toolbox.tool().name, "Tile brush");
  run("edit.rotate_clockwise");
  paint({4, 1});
  EXPECT_THAT(tiles(), ElementsAre("12....", "....1.", "....2.", "......"));
  EXPECT_EQ(layers()[0].tiles.at({4, 1}).flips, Tile::kFlipDiagonal | Tile::kFlipX);
}

TEST(TileStamps, TurnsAndFlipsCompose) {
  TileStamp stamp{{3, 2}};
  for (std::uint8_t i = 0; i < 6; ++i) stamp.tiles.push_back({Symbol("s"), i, i});
  const TileStamp half = reoriented(reoriented(stamp, kClockwise), kClockwise);
  EXPECT_EQ(half, reoriented(reoriented(stamp, kFlipHorizontal), kFlipVertical));
  EXPECT_EQ(reoriented(half, kClockwise), reoriented(stamp, kAnticlockwise));
  EXPECT_EQ(reoriented(reoriented(stamp, kClockwise), kAnticlockwise), stamp);
}

TEST_F(Decorating, ScatteringUsesEveryTileOfTheStampAndLaysWhatItShowed) {
  take({2, 1}, {1, 2});
  run("decoration.random");
  editor->toolbox.choose("fill");
  editor->toolbox.point(document(), over({0, 0}));
  const TileGrid shown = editor->toolbox.preview().tiles->tiles;
  paint({0, 0});
  EXPECT_EQ(layers()[0].tiles, shown);
  std::set<int> numbers;
  shown.each([&](Cell /*cell*/, Tile tile) { numbers.insert(tile.number); });
  EXPECT_THAT(numbers, ElementsAre(1, 2));
  EXPECT_NE(tiles(), Rows(4, "121212"));
}

TEST_F(Decorating, TheToolsPaintPiecesOrTilesAndSayWhich) {
  take({1, 1}, {1});
  run("decoration.paint");
  EXPECT_EQ(editor->toolbox.tool().name, "Brush");
  EXPECT_EQ(editor->panel_to_show, "Palette");
  paint({0, 0});
  EXPECT_EQ(picture(document())[0], "#.....");
  run("tool.select");
  run("decoration.paint");
  EXPECT_EQ(editor->toolbox.tool().name, "Tile brush");
  run("brush.1");
  EXPECT_FALSE(editor->toolbox.options().paints_tiles);
}

TEST_F(Decorating, LayersAreAddedOrderedHiddenAndDeleted) {
  for (int i = 0; i < 3; ++i) run("decoration.add");
  run("decoration.lower");
  EXPECT_THAT(layer_names(), ElementsAre("Layer 1", "Layer 3", "Layer 2"));
  run("decoration.lower");
  run("decoration.lower");
  EXPECT_EQ(layers()[0].name, "Layer 3");
  EXPECT_EQ(layers()[0].place, DecorationLayer::Place::under);
  run("decoration.above");
  run("decoration.hide");
  take({1, 1}, {1});
  paint({0, 0});
  EXPECT_TRUE(layers()[1].tiles.empty()) << "a hidden layer is not painted";
  run("decoration.delete");
  EXPECT_THAT(layer_names(), ElementsAre("Layer 3", "Layer 2"));
}

TEST_F(Decorating, AFinerLayerIsPaintedOnItsOwnGrid) {
  document().edit("", [](Draft& draft) { draft.level.decoration.push_back({.step = {0.5, 0.5}}); });
  take({1, 1}, {5});
  editor->toolbox.press(document(), {{0.1, 0.6}}, Button::left);
  editor->toolbox.point(document(), {{0.9, 0.6}});
  editor->toolbox.release(document());
  EXPECT_THAT(tiles(), ElementsAre("......", "55....", "......", "......"));
}

TEST_F(Decorating, ALevelInNoProjectCarriesTheSheetsThatItIsPaintedWith) {
  take({1, 1}, {3});
  paint({1, 1});
  fs::create_directories(folder / "levels");
  must(save_level(document().level(), folder / "levels/a.json"));
  EXPECT_THAT(must(read_file(folder / "levels/a.json")), HasSubstr("\"../s.png\""));
  EXPECT_EQ(must(load_level(folder / "levels/a.json")).decoration, layers());
}

}  // namespace
}  // namespace gridwright::editor
