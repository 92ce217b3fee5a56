// What names match, and what becomes of the pieces that a rule names.

#include <gmock/gmock.h>

#include "engine/level/pieces.hpp"
#include "engine/rules/damage.hpp"
#include "tests/language/games.hpp"

namespace gridwright::testing {
namespace {

TEST(Names, APrefabMatchesWhatIsBuiltOnItAndNotTheReverse) {
  const Symbols boulder{{'R', {EntitySpec::of("boulder")}}};
  const State rocks = play(game({"@rRz"}, {"[ rock ] -> [ gem ]"}, boulder), "w");
  EXPECT_EQ(picture(rocks), "@ooz");
  EXPECT_EQ(after(game({"@rRz"}, {"[ boulder ] -> [ gem ]"}, boulder), "w"), "@roz");
}

TEST(Names, AComponentMatchesWhateverHasIt) {
  const Symbols loose{{'x', {EntitySpec::of("wall").remove("blocking")}},
                      {'y', {EntitySpec::of("gem").add("blocking")}}};
  EXPECT_EQ(after(game({"@r$#oxy"}, {"[ blocking ] -> [ mark ]"}, loose), "w"), "@mmmo#m");
}

TEST(Names, AGroupComesBeforeAPrefabAndAPrefabBeforeAComponent) {
  EXPECT_EQ(after(game({"@oAB"}, {"gem = apple or berry", "[ gem ] -> [ mark ]"}), "w"), "@omm");
  Level level = game({"@3x"}, {"[ tile ] -> [ mark ]"}, {{'x', {EntitySpec::of("tile")}}});
  level.prefabs.push_back({"tile", EntitySpec::of("gem")});
  EXPECT_EQ(after(level, "w"), "@$m");
}

TEST(Names, ABuiltInPrefabStandsForTheComponentOfItsName) {
  const Symbols others{{'W', {EntitySpec::of("wraith")}}, {'L', {EntitySpec::of("latching_gate")}}};
  const State state = play(game({"WL"}, {"[ agent | gate ] -> [ agent mark | ]"}, others), "w");
  EXPECT_EQ(kinds_at(state, {0, 0}), "mark wraith");
  EXPECT_EQ(kinds_at(state, {1, 0}), "");
}

TEST(Names, GroupsNestAndAnAggregateNeedsAll) {
  const Symbols pair{{'x', {EntitySpec::of("apple"), EntitySpec::of("berry")}}};
  EXPECT_EQ(after(game({"@ABor"}, {"fruit = apple or berry", "loot = fruit or gem", "[ loot ] -> [ ]"}), "w"), "@...r");
  EXPECT_EQ(after(game({"@ABx"}, {"salad = apple and berry", "[ salad ] -> [ gem ]"}, pair), "w"), "@ABo");
  EXPECT_EQ(kinds_at(play(game({"@o"}, {"salad = apple and berry", "[ gem ] -> [ salad ]"}), "w"), {1, 0}),
            "apple berry");
}

TEST(Names, CaseIsIgnoredUnlessItTellsTwoApart) {
  EXPECT_EQ(after(game({"@r"}, {"LATE [ Rock ] -> [ GEM ]"}), "w"), "@o");
  Level level = game({"@ox"}, {"[ Gem ] -> [ mark ]"}, {{'x', {EntitySpec::of("Gem")}}});
  level.prefabs.push_back({"Gem", EntitySpec::of("apple")});
  EXPECT_EQ(after(level, "w"), "@om");
}

TEST(Names, QuotesHoldAnyNameAndCommentsNest) {
  Level level = game({"@x"}, {"( a (nested)", "comment ) [ \"big [red] rock\" ] -> [ gem ] ( another )"},
                     {{'x', {EntitySpec::of("big [red] rock")}}});
  level.prefabs.push_back({"big [red] rock", EntitySpec::of("rock")});
  EXPECT_EQ(after(level, "w"), "@o");
}

TEST(Names, TwoTermsMayMatchOnePiece) {
  EXPECT_EQ(after(game({"@$r"}, {"[ blocking pushable no mark ] -> [ blocking pushable mark ]",
                                 "[ mark blocking ] -> [ mark ]"}),
                  "w"),
            "@mr");
}

TEST(Names, EachPieceOfACellIsAMatchOfItsOwn) {
  const Symbols pile{{'x', {EntitySpec::of("gem"), EntitySpec::of("gem"), EntitySpec::of("gem")}}};
  const State state = play(game({"@x."}, {"once right [ gem | ] -> [ | gem ]"}, pile), "w");
  EXPECT_EQ(kinds_at(state, {2, 0}), "gem gem gem");
}

Symbols crate_symbol() { return {{'X', {EntitySpec::of("crate").named("big")}}}; }
Cell crate_cell(const State& state) { return state.world().cell_of(state.find("big")); }

TEST(Crates, MatchOnEachOfTheirCells) {
  EXPECT_EQ(after(game({"@X..", "...."}, {"[ crate ] -> [ crate mark ]"}, crate_symbol()), "w"), "@mm./.mm.");
  EXPECT_EQ(after(game({"@X..", "...."}, {"[ no crate ] -> [ mark ]"}, crate_symbol()), "w"), "@..m/m..m");
}

TEST(Crates, MoveWholeByAnIntentOnAnyCellIfAllHaveRoom) {
  const Lines pull{"[ < agent | crate ] -> [ < agent | < crate ]"};
  EXPECT_EQ(crate_cell(play(game({"X...", "..@."}, pull, crate_symbol()), "r")), (Cell{1, 0}));
  EXPECT_EQ(crate_cell(play(game({"X.#.", "..@."}, pull, crate_symbol()), "r")), (Cell{0, 0}));
}

TEST(Crates, MoveWholeWhenARulePutsThemInAnotherCell) {
  const Level level = game({"X....", ".m.o@"}, {"[ crate mark ] [ gem ] -> [ ] [ crate ]"}, crate_symbol());
  EXPECT_EQ(crate_cell(play(level, "w")), (Cell{2, 0}));
}

TEST(Crates, NeverLeaveTheBoard) {
  const Level level = game({"X..@", ".m..", "o..."}, {"[ crate mark ] [ gem ] -> [ ] [ crate ]"}, crate_symbol());
  const Cell corner = crate_cell(play(level, "w"));
  EXPECT_TRUE(level.size().contains(corner) && level.size().contains(corner + Offset{1, 1}));
}

TEST(Crates, AreRemovedWhole) {
  EXPECT_FALSE(play(game({"X..", "..@"}, {"[ agent | crate ] -> [ agent | ]"}, crate_symbol()), "w").find("big"));
}

TEST(Rewriting, AMovedPieceKeepsItsIdAndFields) {
  const Symbols named{{'x', {EntitySpec::of("rock").named("mine").set("tile", "value", 7)}}};
  const State state = play(game({"@x.."}, {"late right [ rock | no rock ] -> [ | rock ]"}, named), "w");
  EXPECT_EQ(state.world().cell_of(state.find("mine")), (Cell{3, 0}));
  EXPECT_EQ(field_at(state, {3, 0}, "tile", "value"), Value(7));
}

TEST(Rewriting, AMovedPieceKeepsItsLinksBothWays) {
  const Level level = game({"@1#2m#o"}, {"[ portal | mark ] [ gem ] -> [ | ] [ portal ]"});
  EXPECT_EQ(agent_cell(play(level, "wr")), (Cell{6, 0}));
}

TEST(Rewriting, AMovedAgentKeepsWhatItCarries) {
  const Level level = game({"@k#zD."}, {"[ wait agent ] [ sleeper ] -> [ sleeper ] [ agent ]"});
  EXPECT_EQ(after(level, "rpwkrr"), ".z#.D@");
}

TEST(Rewriting, ANameThatArrivesInTwoCellsIsRemovedAndMade) {
  const Symbols named{{'x', {EntitySpec::of("gem").named("mine")}}};
  const State state = play(game({"@.x."}, {"once right [ | gem | ] -> [ gem | | gem ]"}, named), "w");
  EXPECT_EQ(picture(state), "@o.o");
  EXPECT_FALSE(state.find("mine"));
}

TEST(Rewriting, APieceIsNotMadeWhereTheCellHasOne) {
  EXPECT_EQ(kinds_at(play(game({"@o"}, {"[ agent | ] -> [ agent | gem ]"}), "ww"), {1, 0}), "gem");
}

TEST(Rewriting, NoOnTheRightRemoves) {
  EXPECT_EQ(after(game({"o@rr"}, {"[ agent | ] -> [ agent | no blocking ]"}), "w"), "o@.r");
}

TEST(Rewriting, APieceInAnotherCellHasNoIntentUnlessItIsGivenOne) {
  EXPECT_EQ(after(game({"@r..."}, {"[ > agent | rock | ] -> [ | rock | agent ]"}), "r"), ".r@..");
  EXPECT_EQ(after(game({"@r..."}, {"[ > agent | rock | ] -> [ | rock | > agent ]"}), "r"), ".r.@.");
}

TEST(Rewriting, ABareNameKeepsItsIntentUnlessTheLeftStatedOne) {
  EXPECT_EQ(after(game({"@.."}, {"[ agent ] -> [ agent mark ]"}), "r"), "m@.");
  EXPECT_EQ(after(game({"@.."}, {"[ right agent ] -> [ agent mark ]"}), "r"), "@..");
}

TEST(Fields, EqualBoxesMerge) {
  const Lines merge{
      "[ > agent | box{tile.value = n} | box{tile.value = n} ] -> [ > agent | | box{tile.value = n + 1} ]"};
  const State state = play(game({"@33"}, merge), "r");
  EXPECT_EQ(picture(state), ".@$");
  EXPECT_EQ(field_at(state, {2, 0}, "tile", "value"), Value(4));
  EXPECT_EQ(after(game({"@34"}, merge), "r"), "@$$");
}

TEST(Fields, EachComparisonPicksItsPieces) {
  const std::map<std::string, std::string> left{{"=", "@$.$$"},  {"!=", "@.$.$"}, {"<", "@.$$$"},
                                                {"<=", "@..$$"}, {">", "@$$.$"},  {">=", "@$..$"}};
  for (const auto& [comparison, expected] : left)
    EXPECT_EQ(after(game({"@345$"}, {"[ box{tile.value " + comparison + " 4} ] -> [ ]"}), "w"), expected) << comparison;
}

TEST(Fields, AVariableJoinsBrackets) {
  const Level level =
      game({"@4.345"}, {"[ agent | box{tile.value = n} ] [ box{tile.value > n} ] -> [ agent | box ] [ ]"});
  EXPECT_EQ(after(level, "w"), "@$.$$.");
}

Value assigned(const std::string& clauses, std::string_view field) {
  return field_at(play(game({"@3"}, {"once [ box ] -> [ box{" + clauses + "} ]"}), "w"), {1, 0}, "tile", field);
}

TEST(Fields, ProductsComeBeforeSums) {
  EXPECT_EQ(assigned("tile.value = 1 + tile.value * 2", "value"), Value(7));
  EXPECT_EQ(assigned("tile.value = 9 - 2 - tile.value", "value"), Value(4));
}

TEST(Fields, AResultPastTheRangeIsHeldAtItsEnd) {
  EXPECT_EQ(assigned("tile.value = tile.value * 4", "value"), Value(9));
  EXPECT_EQ(assigned("tile.value = tile.value - 4", "value"), Value(0));
  EXPECT_EQ(assigned("tile.value = tile.value * 1000000000 * 1000000000 * 1000000000", "value"), Value(9));
}

TEST(Fields, ChoicesFlagsAndTextAreAssigned) {
  const std::string all = "tile.colour = blue, tile.lit = true, tile.label = \"a (b), c\"";
  EXPECT_EQ(assigned(all, "colour"), Value("blue"));
  EXPECT_EQ(assigned(all, "lit"), Value(true));
  EXPECT_EQ(assigned(all, "label"), Value("a (b), c"));
}

TEST(Fields, AssignmentsReadThePieceAsItWas) {
  const State state =
      play(game({"@"}, {"once [ agent ] -> [ agent{health.health = 2, health.max_health = health.health + 1} ]"}), "w");
  EXPECT_EQ(field_at(state, {0, 0}, "health", "max_health"), Value(6));
}

TEST(Fields, AnAssignmentRepeatsUntilNothingChanges) {
  const State state = play(game({"@3"}, {"[ box ] -> [ box{tile.value = tile.value + 1} ]"}), "w");
  EXPECT_EQ(field_at(state, {1, 0}, "tile", "value"), Value(9));
}

TEST(Fields, AssigningAddsTheComponentAndAMadePieceTakesItsFields) {
  const State state =
      play(game({"@ro"}, {"[ rock | gem ] -> [ rock{tile.value = 2} | apple{tile.colour = green} ]"}), "w");
  EXPECT_EQ(field_at(state, {1, 0}, "tile", "value"), Value(2));
  EXPECT_EQ(field_at(state, {2, 0}, "tile", "colour"), Value("green"));
}

TEST(Fields, AnAddedComponentIsMatchedAtOnce) {
  EXPECT_EQ(after(game({"@r"}, {"[ rock ] -> [ rock{tile.value = 2} ]", "[ tile ] -> [ gem ]"}), "w"), "@o");
}

TEST(Fields, PositionsCanBeTested) {
  EXPECT_EQ(after(game({"@oo", "ooo"}, {"[ gem{position.x = 2, position.y > 0} ] -> [ ]"}), "w"), "@oo/oo.");
  const Level level = game({"@...", "...."}, {"win some agent{position.x = 2}"});
  EXPECT_EQ(play(level, "r").status(), GameStatus::playing);
  EXPECT_EQ(play(level, "rr").status(), GameStatus::won);
}

TEST(Fields, HealthSetToZeroKills) {
  const State state = play(game({"@o"}, {"late [ agent gem ] -> [ agent{health.health = 0} gem ]"}), "r");
  EXPECT_TRUE(state.world().has<Dead>(state.agent()));
  EXPECT_EQ(state.status(), GameStatus::lost);
}

}  // namespace
}  // namespace gridwright::testing
