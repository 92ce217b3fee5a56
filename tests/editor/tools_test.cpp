#include "engine/level/pieces.hpp"
#include "tests/editor/editing.hpp"

namespace gridwright::editor {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

class Tools : public ::testing::Test {
 protected:
  void start(const Rows& rows, const char* tool, const char* brush = "wall") {
    document = Document(board(rows, {{'m', {pieces::monster()}}, {'o', {pieces::portal()}}}), standard_catalog());
    toolbox.change_options().brush = EntitySpec::of(brush);
    toolbox.choose(tool);
  }

  void stroke(Cell from, Cell to, Button button = Button::left) { drag(toolbox, document, from, to, button); }
  void click(Cell cell, Button button = Button::left) { stroke(cell, cell, button); }

  void stroke_with(bool Pointer::*modifier, Cell from, Cell to) {
    Pointer pointer = over(from);
    pointer.*modifier = true;
    toolbox.press(document, pointer, Button::left);
    pointer.point = over(to).point;
    toolbox.point(document, pointer);
    toolbox.release(document);
  }

  Document document{make_level({1, 1}), standard_catalog()};
  Toolbox toolbox;
};

TEST_F(Tools, EachCommitsItsPreviewAsOneStep) {
  for (const char* tool : {"brush", "eraser", "line", "rectangle", "outline", "fill", "select", "link"}) {
    SCOPED_TRACE(tool);
    start({"o...", ".c..", "...o"}, tool);
    const Level before = document.level();
    toolbox.press(document, over({0, 0}), Button::left);
    for (const Cell cell : {Cell{1, 1}, Cell{2, 1}, Cell{3, 2}}) toolbox.point(document, over(cell));
    const Level preview = toolbox.preview().level.value();
    EXPECT_TRUE(document.level() == before);
    toolbox.release(document);
    EXPECT_EQ(write_level(document.level()), write_level(preview));
    EXPECT_EQ(document.current_step(), 1U);
  }
}

TEST_F(Tools, HoveringPreviewsAClickAndChangesNothing) {
  start({"..."}, "brush");
  toolbox.point(document, over({0, 0}));
  toolbox.point(document, over({2, 0}));
  EXPECT_EQ(picture(toolbox.preview().level.value()), Rows{"..#"});
  toolbox.release(document);
  EXPECT_FALSE(document.can_undo());
}

TEST_F(Tools, AGestureIsDroppedWhenTheDocumentChangesUnderIt) {
  start({"..."}, "brush");
  click({0, 0});
  toolbox.press(document, over({1, 0}), Button::left);
  document.undo();
  toolbox.release(document);
  EXPECT_EQ(picture(document), Rows{"..."});
  EXPECT_TRUE(document.can_redo());
}

TEST_F(Tools, AFastStrokeHasNoGapsAndMayLeaveTheBoard) {
  start({"......", "......"}, "brush");
  stroke({-3, 0}, {100000, 0});
  EXPECT_THAT(picture(document), ElementsAre("######", "......"));
}

TEST_F(Tools, AWallReplacesABoxAndSparesTheAgent) {
  start({"$*@c"}, "brush");
  stroke({0, 0}, {3, 0});
  EXPECT_EQ(picture(document), Rows{"##@#"});
  EXPECT_THAT(document.pieces_at({1, 0}), SizeIs(2));
}

TEST_F(Tools, ABoxReplacesAWallAndStandsOnAnExit) {
  start({"#E"}, "brush", "box");
  stroke({0, 0}, {1, 0});
  EXPECT_TRUE(document.level().board == board({"$*"}).board);
}

TEST_F(Tools, PaintingASecondAgentMovesTheFirstWithItsId) {
  start({"@..."}, "brush", "agent");
  stroke({1, 0}, {3, 0});
  EXPECT_EQ(picture(document), Rows{"...@"});
  EXPECT_EQ(top_piece(document, {3, 0}).id, "hero");
}

TEST_F(Tools, StackingAnAgentMovesItToo) {
  start({"@.$"}, "brush", "agent");
  stroke_with(&Pointer::shift, {1, 0}, {2, 0});
  EXPECT_EQ(picture(document), Rows{"..@"});
  EXPECT_THAT(document.pieces_at({2, 0}), SizeIs(3));
}

TEST_F(Tools, ShiftStacksOnceHoweverOftenTheStrokeCrosses) {
  start({"c."}, "brush", "coin");
  stroke_with(&Pointer::shift, {0, 0}, {1, 0});
  EXPECT_THAT(document.pieces_at({0, 0}), SizeIs(3));
}

TEST_F(Tools, TheEraserTakesTheTopPieceAndWithShiftEverything) {
  start({"*#.c"}, "eraser");
  stroke({0, 0}, {2, 0});
  stroke_with(&Pointer::shift, {3, 0}, {3, 0});
  EXPECT_EQ(picture(document), Rows{"E.. "});
}

TEST_F(Tools, TheRightButtonErases) {
  start({"###"}, "line");
  stroke({0, 0}, {1, 0}, Button::right);
  EXPECT_EQ(picture(document), Rows{"..#"});
}

TEST_F(Tools, ShapesCoverTheirCells) {
  const std::map<std::string, Rows> expected{
      {"line", {"#..", ".#.", "..#"}}, {"rectangle", {"###", "###", "###"}}, {"outline", {"###", "#.#", "###"}}};
  for (const auto& [tool, rows] : expected) {
    start({"...", "...", "..."}, tool.c_str());
    stroke({2, 2}, {0, 0});
    EXPECT_EQ(picture(document), rows);
  }
}

TEST_F(Tools, FillStopsAtWhatIsDifferent) {
  start({"..#.", ".#..", "E..."}, "fill", "coin");
  click({0, 0});
  EXPECT_THAT(picture(document), ElementsAre("cc#.", "c#..", "E..."));
}

TEST_F(Tools, FillingWithGroundGoesUnderPieces) {
  start({".c.#."}, "fill");
  toolbox.choose_brush(pieces::floor(7));
  click({0, 0});
  EXPECT_EQ(picture(document), Rows{".c.#."});
  EXPECT_EQ(field_at(document, {2, 0}, "cost", "amount"), Value(7));
  EXPECT_EQ(field_at(document, {4, 0}, "cost", "amount"), Value(1));
}

TEST_F(Tools, MirrorPaintingTurnsDirections) {
  start({"....", "....", "...."}, "brush");
  toolbox.choose_brush(pieces::patrol({}));
  toolbox.change_options().mirror_left_right = true;
  toolbox.change_options().mirror_top_bottom = true;
  click({0, 0});
  EXPECT_THAT(picture(document), ElementsAre("m..m", "....", "m..m"));
  EXPECT_EQ(field_at(document, {0, 2}, "moving", "direction"), Value(1));
  EXPECT_EQ(field_at(document, {3, 0}, "moving", "direction"), Value(-1));
}

TEST_F(Tools, LockedAndHiddenLayersAreLeftAlone) {
  start({"c$."}, "brush");
  toolbox.change_options().layers = locking(Layer::items);
  stroke({0, 0}, {2, 0});
  EXPECT_EQ(picture(document), Rows{"c##"});
  toolbox.change_options().layers = {.hidden = {true, false, false}};
  stroke({0, 0}, {2, 0}, Button::right);
  EXPECT_EQ(picture(document), Rows{".##"});
  toolbox.point(document, over({0, 0}));
  EXPECT_THAT(toolbox.preview().hint, HasSubstr("hidden or locked"));
}

TEST_F(Tools, ABrushFromAnotherLevelPaintsNothingThatThisOneCannotRead) {
  start({".."}, "brush", "gem");
  toolbox.point(document, over({0, 0}));
  EXPECT_THAT(toolbox.preview().hint, HasSubstr("gem"));
  click({0, 0});
  EXPECT_FALSE(document.can_undo());
}

TEST_F(Tools, ABrushWhoseTargetIsGoneChasesTheAgent) {
  start({"@."}, "brush");
  toolbox.choose_brush(pieces::chaser("someone"));
  click({1, 0});
  EXPECT_EQ(field_at(document, {1, 0}, "pathfinding", "target"), Value("hero"));
}

TEST_F(Tools, ThePickerTakesAPieceWithoutItsIdOrPair) {
  start({"1.2"}, "picker");
  click({0, 0});
  EXPECT_TRUE(toolbox.options().brush == EntitySpec::of("portal"));
  EXPECT_EQ(toolbox.tool().id, "brush");
}

TEST_F(Tools, AltPicksWithAnyTool) {
  start({"k."}, "line");
  stroke_with(&Pointer::alt, {0, 0}, {0, 0});
  EXPECT_EQ(toolbox.options().brush.prefab, "key");
  EXPECT_EQ(toolbox.tool().id, "line");
  EXPECT_FALSE(document.can_undo());
}

TEST_F(Tools, SelectTakesAPieceOrABox) {
  start({".c$", "..."}, "select");
  click({1, 0});
  stroke_with(&Pointer::shift, {2, 0}, {2, 0});
  EXPECT_EQ(document.selection(), (Selection{{{1, 0}, 1}, {{2, 0}, 1}}));
  stroke({0, 1}, {1, 0});
  EXPECT_THAT(document.selection(), SizeIs(5));
  EXPECT_FALSE(document.can_undo());
}

TEST_F(Tools, SelectDragsAPieceAndWithCtrlACopy) {
  start({"$.."}, "select");
  stroke({0, 0}, {1, 0});
  stroke_with(&Pointer::ctrl, {1, 0}, {9, 0});
  EXPECT_EQ(picture(document), Rows{".$$"});
  EXPECT_EQ(document.selection(), (Selection{{{2, 0}, 1}}));
}

TEST_F(Tools, SameKindSelectsAcrossTheBoard) {
  start({"c$c", "k.c"}, "same_kind");
  click({0, 0});
  EXPECT_THAT(document.selection(), SizeIs(3));
  stroke_with(&Pointer::shift, {0, 1}, {0, 1});
  EXPECT_THAT(document.selection(), SizeIs(4));
}

TEST_F(Tools, LinkPairsPortalsAndFreesTheOldPartner) {
  start({"12o"}, "link");
  stroke({2, 0}, {1, 0});
  EXPECT_EQ(field_at(document, {2, 0}, "portal", "pair"), Value("two"));
  EXPECT_EQ(field_at(document, {1, 0}, "portal", "pair"), Value(top_piece(document, {2, 0}).id));
  EXPECT_THAT(top_piece(document, {0, 0}).links, IsEmpty());
  click({1, 0}, Button::right);
  EXPECT_THAT(document.index().arrows(), IsEmpty());
}

TEST_F(Tools, LinkGivesAKeyAndADoorALockOfTheirOwn) {
  start({"kDkD"}, "link");
  stroke({0, 0}, {3, 0});
  EXPECT_EQ(field_at(document, {0, 0}, "key", "key_id"), field_at(document, {3, 0}, "locked", "key_id"));
  EXPECT_NE(field_at(document, {0, 0}, "key", "key_id"), field_at(document, {1, 0}, "locked", "key_id"));
  EXPECT_THAT(document.index().arrows(), SizeIs(2));
}

TEST_F(Tools, LinkMakesAMonsterChase) {
  start({"m.@"}, "link");
  stroke({0, 0}, {1, 0});
  EXPECT_FALSE(document.can_undo());
  stroke({0, 0}, {2, 0});
  EXPECT_EQ(field_at(document, {0, 0}, "pathfinding", "target"), Value("hero"));
}

TEST_F(Tools, ASecondPaintedPortalPairsInTheSameStep) {
  start({"o.."}, "brush", "portal");
  click({2, 0});
  EXPECT_THAT(document.index().arrows(), SizeIs(2));
  EXPECT_EQ(document.current_step(), 1U);
}

TEST_F(Tools, VerticesAreMovedAddedAndRemoved) {
  start({"c"}, "vertices");
  document.select({top(document, {})});
  set_value(document, {}, "shape", "points", json("[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5]]"));
  const auto pull = [&](Vec2 from, Vec2 to, Button button) {
    toolbox.press(document, {from}, button);
    toolbox.point(document, {to});
    toolbox.release(document);
    return field_at(document, {}, "shape", "points");
  };
  EXPECT_EQ(pull({1, 1}, {1, 2.01}, Button::left), json("[[-0.5, -0.5], [0.5, -0.5], [0.5, 1.5]]"));
  EXPECT_EQ(pull({0.5, 0}, {0.5, -1}, Button::left), json("[[-0.5, -0.5], [0, -1.5], [0.5, -0.5], [0.5, 1.5]]"));
  EXPECT_EQ(pull({0, 0}, {0, 0}, Button::right), json("[[0, -1.5], [0.5, -0.5], [0.5, 1.5]]"));
}

TEST_F(Tools, TheStampIsPutDownOnceOrCancelled) {
  start({"..."}, "brush");
  toolbox.change_options().stamp = board({"c"});
  click({0, 0}, Button::right);
  EXPECT_EQ(toolbox.tool().id, "brush");
  toolbox.change_options().stamp = board({"c"});
  click({1, 0});
  EXPECT_EQ(picture(document), Rows{".c."});
  EXPECT_EQ(toolbox.tool().id, "select");
}

}  // namespace
}  // namespace gridwright::editor
