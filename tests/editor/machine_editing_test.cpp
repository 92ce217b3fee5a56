#include "app/editor/model/selection_edits.hpp"
#include "app/editor/workspace/brushes.hpp"
#include "app/editor/workspace/overview.hpp"
#include "app/editor/workspace/review.hpp"
#include "engine/level/validate.hpp"
#include "tests/editor/editing.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::editor {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Machines : public ::testing::Test {
 protected:
  void paint(const EntitySpec& brush, Cell from, std::optional<Cell> to = {}) {
    toolbox.choose_brush(brush);
    drag(toolbox, document, from, to.value_or(from));
  }
  void paint(const char* prefab, Cell from, std::optional<Cell> to = {}) { paint(EntitySpec::of(prefab), from, to); }

  void use(const char* tool, Cell from, Cell to, Button button = Button::left) {
    toolbox.choose(tool);
    drag(toolbox, document, from, to, button);
  }

  Rows prefabs_at(Cell cell) const {
    Rows names;
    for (const Piece& piece : document.pieces_at(cell)) names.push_back(piece.prefab);
    return names;
  }

  std::string output(Cell cell) const { return field_at(document, cell, "source", "channel").text(); }
  std::string input(Cell cell) const { return field_at(document, cell, "powered", "channel").text(); }

  Document document{board({"......", "......", "......", "@...#E"}), standard_catalog()};
  Toolbox toolbox;
};

TEST_F(Machines, PaintingStacksWhatCanShareACellAndReplacesTheRest) {
  for (const char* prefab : {"box", "plate", "wire", "ice", "trigger"}) paint(prefab, {1, 1});
  EXPECT_THAT(prefabs_at({1, 1}), ElementsAre("floor", "ice", "wire", "plate", "trigger", "box"));
  for (const char* prefab : {"conveyor", "switch", "grate"}) paint(prefab, {1, 1});
  EXPECT_THAT(prefabs_at({1, 1}), ElementsAre("floor", "conveyor", "wire", "trigger", "grate"));
  paint("cracked_wall", {1, 1});
  EXPECT_THAT(prefabs_at({1, 1}), ElementsAre("floor", "cracked_wall", "trigger"));
  paint("energy", {4, 3});
  EXPECT_THAT(prefabs_at({4, 3}), ElementsAre("floor", "wall", "energy"));
  paint("ice", {0, 0});
  use("eraser", {0, 0}, {0, 0});
  EXPECT_THAT(prefabs_at({0, 0}), ElementsAre("floor"));
}

TEST_F(Machines, PaintingOverAPieceTurnsItTheBrushsWay) {
  paint(EntitySpec::of("laser").set("laser", "facing", "up"), {1, 1});
  paint("laser", {1, 1});
  EXPECT_EQ(field_at(document, {1, 1}, "laser", "facing").text(), "right");
}

TEST_F(Machines, CratesNeverOverlapAndAnswerOnAllTheirCells) {
  paint("crate", {1, 0}, Cell{5, 0});
  paint("crate", {3, 2});
  paint("wall", {2, 1});
  EXPECT_EQ(picture(document), (Rows{".?.?..", "......", "......", "@...#E"}));
  use("select", {2, 1}, {1, 2});
  EXPECT_EQ(document.selection(), (Selection{{{0, 1}, 1}}));
  use("eraser", {4, 1}, {4, 1});
  EXPECT_EQ(picture(document), (Rows{"......", "?.....", "......", "@...#E"}));
}

TEST_F(Machines, AFlippedCrateCoversTheMirrorImageOfItsCells) {
  paint("crate", {0, 0});
  select_box(document, {{0, 0}, {5, 2}});
  ASSERT_TRUE(reorient_selection(document, kFlipHorizontal, "Flip", {}));
  EXPECT_EQ(picture(document).front(), "....?.");
  ASSERT_TRUE(reorient_selection(document, kFlipVertical, "Flip", {}));
  EXPECT_EQ(picture(document).at(1), "....?.");
}

TEST_F(Machines, LinksMintAChannelAndThenShareIt) {
  paint("plate", {0, 0}, Cell{0, 2});
  paint("gate", {2, 0}, Cell{2, 2});
  paint("laser", {4, 0});
  use("link", {0, 0}, {2, 0});
  use("link", {0, 1}, {2, 0});
  use("link", {4, 0}, {0, 1});
  use("link", {0, 2}, {2, 2});
  const std::string first = output({0, 0});
  const std::string second = output({0, 2});
  EXPECT_EQ((std::set<std::string>{"", "a", first, second}).size(), 4U);
  EXPECT_THAT((Rows{output({0, 0}), output({0, 1}), output({0, 2})}), ElementsAre(first, first, second));
  EXPECT_THAT((Rows{input({2, 0}), input({2, 1}), input({2, 2}), input({4, 0})}),
              ElementsAre(first, "a", second, first));
  EXPECT_EQ(document.index().arrows().size(), 5U);
  use("link", {4, 0}, {4, 0}, Button::right);
  EXPECT_TRUE(document.spec(top(document, {4, 0})).is_plain());
}

TEST_F(Machines, ATriggerOpensWallsRemovesPiecesAndSpawnsOnFloor) {
  paint(EntitySpec::of("trigger").set("trigger", "spawn", "coin"), {1, 1});
  paint("box", {3, 0});
  for (const Cell target : {Cell{4, 3}, Cell{3, 0}, Cell{0, 2}}) use("link", {1, 1}, target);
  EXPECT_EQ(field_at(document, {1, 1}, "trigger", "open").text(), top_piece(document, {4, 3}).id);
  EXPECT_EQ(field_at(document, {1, 1}, "trigger", "remove").text(), top_piece(document, {3, 0}).id);
  EXPECT_EQ(field_at(document, {1, 1}, "trigger", "spawn_offset"), json("[-1, 1]"));
  EXPECT_EQ(document.index().arrows().size(), 2U);
  EXPECT_THAT(testing::problem_lines(validate(document.level(), standard_catalog()), Severity::error), IsEmpty());
}

TEST_F(Machines, AGuardLinkedToTheAgentDoesNotBecomeAChaser) {
  paint("guard", {2, 0});
  use("link", {2, 0}, {0, 3});
  EXPECT_EQ(field_at(document, {2, 0}, "guard", "target").text(), "hero");
  EXPECT_EQ(top_piece(document, {2, 0}).find("pathfinding"), nullptr);
}

TEST_F(Machines, BeamsAreWorkedOutEvenBeforeThereIsAnAgent) {
  EXPECT_EQ(draw_start(document.level(), standard_catalog(), standard_style()), nullptr);
  const auto art =
      draw_start(board({"L.#."}, {{'L', {EntitySpec::of("laser")}}}), standard_catalog(), standard_style());
  ASSERT_NE(art, nullptr);
  EXPECT_NE(art->at({1, 0}), nullptr);
  EXPECT_EQ(art->at({3, 0}), nullptr);
}

TEST_F(Machines, AnOverviewKeptUpToDateEqualsAFreshOne) {
  const testing::TemporaryFolder folder;
  Textures textures(folder.path(), standard_catalog(), standard_style());
  must(textures.use("paper"));
  Scene scene;
  Overview kept(64, 8);
  const auto pixels_of = [&](Overview& overview) {
    scene.follow(document, textures.shown(), {});
    overview.update(document.level(), document.level().board, scene);
    return overview.image().pixels;
  };
  const std::vector<Rgba> bare = pixels_of(kept);
  for (const auto& [prefab, cell] : {std::pair("crate", Cell{1, 0}), std::pair("ice", Cell{2, 1})}) {
    paint(prefab, cell);
    Overview fresh(64, 8);
    EXPECT_TRUE(pixels_of(kept) == pixels_of(fresh)) << prefab;
    EXPECT_NE(kept.image().at({20, 4}), bare[kept.image().size.number({20, 4})]);
  }
  document.go_to_step(0);
  EXPECT_TRUE(pixels_of(kept) == bare);
}

TEST_F(Machines, NoPageOfThePaletteOutgrowsASmallWindow) {
  std::map<std::string_view, int> counts;
  for (const Brush& brush : palette_brushes(document.resolver())) ++counts[brush.shelf.page];
  EXPECT_EQ(counts.size(), 3U);
  for (const auto& [page, count] : counts) EXPECT_LE(count, 22) << page;
}

}  // namespace
}  // namespace gridwright::editor
