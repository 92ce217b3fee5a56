#include "app/editor/model/rule_painter.hpp"
#include "engine/level/from_state.hpp"
#include "engine/rules/turn.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

using Mark = PaintedMark;

class PaintingRules : public EditorFixture {
 protected:
  RulePainter& begin(Level level) {
    editor->add_tab(std::move(level));
    return begin();
  }
  RulePainter& begin() {
    EXPECT_TRUE(run("rules.paint"));
    painter = take_dialog<std::shared_ptr<RulePainter>>();
    return *painter;
  }
  void dab(const PaintedPiece& brush, PaintedCell& cell, std::size_t place = 0) const {
    painter->in_hand = brush;
    painter->paint(cell, place);
  }
  /// Adds the rule and plays.
  State after_adding(std::string_view letters) const {
    EXPECT_EQ(painter->review().complaint, "");
    painter->add_to(document());
    return testing::play(document().level(), letters);
  }
  /// A piece that has moved can be before its floor in entity order.
  static Rows seen(const State& state) {
    Level level = from_state(state);
    Board(level.board).each_stack([&](Cell cell, const Stack& stack) {
      std::vector<EntitySpec> specs = stack.specs();
      std::ranges::stable_sort(specs, {}, [](const EntitySpec& spec) { return spec.prefab != "floor"; });
      level.board.set(cell, Stack(specs));
    });
    return picture(level);
  }

  std::shared_ptr<RulePainter> painter;
};

TEST_F(PaintingRules, APaintedPullPullsInEveryDirectionAndIsOneUndoStep) {
  RulePainting& painting = begin(board({"$..E", "@...", "...."})).painting;
  EXPECT_EQ(painter->review().line, "[ > agent | ] -> [ > agent | ]");
  EXPECT_FALSE(painter->review().can_add);
  dab({"", Mark::back}, painting.before[0]);
  dab({"box"}, painting.before[1]);
  painting.after = painting.before;
  dab({"", Mark::back}, painting.after[1]);
  EXPECT_THAT(seen(after_adding("d")), ElementsAre("...E", "$...", "@..."));
  EXPECT_THAT(document().level().rules, ElementsAre("[ < agent | box ] -> [ < agent | < box ]"));
  document().undo();
  EXPECT_THAT(document().level().rules, IsEmpty());
}

TEST_F(PaintingRules, AnArrowSendsAPieceTheWayThatItIsDrawn) {
  for (const Offset row : kDirections) {
    for (const Offset way : kDirections) {
      RulePainting& painting = begin(board({"@...E", ".....", "..c..", "....."})).painting;
      painting.direction = facing_along(row);
      const Mark mark = arrow_mark(facing_along(way), painting.drawn_direction());
      EXPECT_EQ(arrow_of(mark, painting.drawn_direction()), facing_along(way));
      painting.before = {PaintedCell{{"coin"}}};
      painting.after = {PaintedCell{{"coin", mark}}};
      const Cell to = Cell{2, 2} + way;
      EXPECT_EQ(seen(after_adding("w")).at(static_cast<std::size_t>(to.y)).find('c'), static_cast<std::size_t>(to.x))
          << painter->review().line;
    }
  }
}

TEST_F(PaintingRules, ALateRuleLeavesOutIntentsAndKeepsToItsDirection) {
  RulePainting& painting = begin(board({"@$.", "..E", ".#."})).painting;
  painting.before = {PaintedCell{{"box", Mark::forward}}, PaintedCell{{"blocking", Mark::absent}}};
  painting.after = {PaintedCell{}, PaintedCell{{"box"}}};
  painting.direction = Facing::down;
  painting.is_late = true;
  EXPECT_EQ(painter->review().line, "late down [ box | no blocking ] -> [ | box ]");
  EXPECT_THAT(seen(after_adding("w")), ElementsAre("@..", ".$E", ".#."));
}

TEST_F(PaintingRules, CommandsNeedNoRowAfter) {
  RulePainting& painting = begin(board({"@.cE"})).painting;
  dab({"coin"}, painting.before[1]);
  painting.commands = {"cancel"};
  painting.message = " Not (yet) ";
  EXPECT_EQ(painter->review().line, "[ > agent | coin ] -> cancel message Not (yet)");
  EXPECT_EQ(testing::agent_cell(after_adding("rrr")), (Cell{1, 0}));
}

TEST_F(PaintingRules, OddNamesAreQuoted) {
  for (const std::string name : {"old rock", "no", "v", "swap", "wait", "a|b]", "(x)", "say \"so\"", "+x", "again"}) {
    Level level = board({"@xE"}, {{'x', {EntitySpec::of(name)}}});
    level.prefabs.push_back({name, EntitySpec::of("wall")});
    level.rules = {"action swap"};
    RulePainting& painting = begin(level).painting;
    dab({name}, painting.before[1]);
    EXPECT_THAT(painter->review().line, HasSubstr("| \""));
    EXPECT_THAT(seen(after_adding("r")), ElementsAre(".@E")) << painter->review().line;
  }
}

TEST_F(PaintingRules, TheLevelsGroupsAndActionsAreBrushes) {
  Level level = board({"@$.E"});
  level.rules = {"action zap", "junk = box or coin", "litter = junk or key"};
  RulePainting& painting = begin(level).painting;
  EXPECT_EQ(painter->brushes().at(1).name, "litter");
  EXPECT_EQ(painter->brushes().at(1).picture, "box");
  EXPECT_EQ(painter->find_brush("pushable")->kind, RuleBrush::Kind::component);
  EXPECT_EQ(painter->find_brush("exit")->kind, RuleBrush::Kind::prefab);
  EXPECT_THAT(painter->action_names(), ElementsAre("use_key", "pick_up", "wait", "zap", "action"));
  dab({"", Mark::action, "zap"}, painting.before[0]);
  dab({"litter"}, painting.before[1]);
  dab({"", Mark::forward}, painting.after[0]);
  EXPECT_EQ(painter->review().line, "[ zap agent | litter ] -> [ agent | ]");
  State state = after_adding("w");
  EXPECT_THAT(seen(state), ElementsAre("@$.E"));
  step(state, Action{7});
  EXPECT_THAT(seen(state), ElementsAre("@..E"));
}

TEST_F(PaintingRules, TheCompilersComplaintIsShownAndOnlyAnErrorInTheLineStopsIt) {
  RulePainting& painting = begin(board({"@.E"})).painting;
  dab({"pushable"}, painting.after[1]);
  EXPECT_THAT(painter->review().complaint, HasSubstr("pushable"));
  EXPECT_FALSE(painter->review().can_add);

  document().edit("Type", [](Draft& draft) { draft.level.rules = {"[ nonsense ] -> [ ]"}; });
  dab({"box"}, begin().painting.after[1]);
  EXPECT_THAT(painter->review().complaint, HasSubstr("another line"));
  EXPECT_TRUE(painter->review().can_add);
}

TEST_F(PaintingRules, BrushesAddMarkAndEraseOnePieceOfACell) {
  PaintedCell& cell = begin(board({"@.E"})).painting.before[1];
  for (const char* name : {"box", "exit", "box"}) dab({name}, cell);
  dab({"", Mark::absent}, cell, 1);
  EXPECT_EQ(cell, (PaintedCell{{"box"}, {"exit", Mark::absent}}));
  dab({}, cell, 0);
  dab({"", Mark::absent}, cell, 5);
  EXPECT_EQ(cell, (PaintedCell{{"exit", Mark::absent}}));
  painter->set_length(99);
  EXPECT_THAT(painter->painting.after, SizeIs(RulePainting::kMostCells));
  painter->set_length(0);
  EXPECT_THAT(painter->painting.before, SizeIs(1));
}

TEST_F(PaintingRules, ItStartsFromAShortSelectedRowOrColumn) {
  editor->add_tab(board({"@.*....E", "c.......", "#......."}));
  const auto first_row = [&](Box box) {
    select_box(document(), box);
    const std::string line = begin().review().line;
    return line.substr(0, line.find(" ->"));
  };
  EXPECT_EQ(first_row({{0, 0}, {3, 0}}), "[ agent | | exit box | ]");
  EXPECT_EQ(first_row({{0, 1}, {0, 2}}), "[ coin | wall ]");
  for (const Box unfit : {Box{{0, 0}, {1, 1}}, Box{{0, 0}, {7, 0}}, Box{{3, 1}, {5, 1}}})
    EXPECT_EQ(first_row(unfit), "[ > agent | ]");
}

}  // namespace
}  // namespace gridwright::editor
