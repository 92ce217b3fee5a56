// The place of rules in a turn: who plays, what stops a piece, and what ends the game.

#include <gmock/gmock.h>

#include "engine/level/pieces.hpp"
#include "engine/level/to_state.hpp"
#include "tests/language/games.hpp"

namespace gridwright::testing {
namespace {

constexpr const char* kPushRocks = "[ > agent | rock ] -> [ > agent | > rock ]";

TEST(Intents, APieceWithoutALayerIsStoppedByTheEdgeAndByWhatIsSolid) {
  const Lines drift{"[ gem ] -> [ right gem ]"};
  EXPECT_EQ(after(game({"@o.o", "o#o$", "om.."}, drift), "w"), "@.oo/o#o$/.o..");
}

TEST(Intents, OnlyASolidPieceIsStoppedByTheAgent) {
  EXPECT_EQ(after(game({"r@"}, {"[ rock ] -> [ right rock ]"}), "w"), "r@");
  EXPECT_EQ(kinds_at(play(game({"o@"}, {"[ gem ] -> [ right gem ]"}), "w"), {1, 0}), "agent gem");
}

TEST(Intents, APieceWithALayerIsStoppedByThatLayerAlone) {
  const State state = play(game({"AB@", "A#."}, {"layer apple berry", "[ apple ] -> [ right apple ]"}), "w");
  EXPECT_EQ(kinds_at(state, {0, 0}), "apple");
  EXPECT_EQ(kinds_at(state, {1, 1}), "apple wall");
}

TEST(Intents, TrainsAdvanceAndSwapsDoNot) {
  EXPECT_EQ(after(game({"rrr.@"}, {"[ rock ] -> [ right rock ]"}), "w"), ".rrr@");
  EXPECT_EQ(after(game({"rz@"}, {"right [ rock | sleeper ] -> [ > rock | < sleeper ]"}), "w"), "rz@");
}

TEST(Intents, AContestedCellGoesToTheFirstInColumnOrder) {
  const Level level = game({"@z", "r."}, {"[ rock ] [ sleeper ] -> [ right rock ] [ down sleeper ]"});
  EXPECT_EQ(after(level, "w"), "@z/.r");
}

TEST(Intents, OthersMoveBeforeTheAgentAndAgainAfterItsFirstSubmove) {
  EXPECT_EQ(after(game({"@r."}, {kPushRocks}), "r"), ".@r");
  EXPECT_EQ(after(game({"@r#"}, {kPushRocks}), "r"), "@r#");
  Level pulling = game({"r@..."}, {"[ < agent | rock ] -> [ < agent | < rock ]"});
  EXPECT_EQ(after(pulling, "r"), ".r@..");
  pulling.move.name = "slippery";
  EXPECT_EQ(after(pulling, "r"), ".r..@");
}

TEST(Intents, TheAgentActsOnTheIntentThatTheRulesLeaveIt) {
  EXPECT_EQ(after(game({".$@."}, {"[ right agent ] -> [ left agent ]"}), "r"), "$@..");
  EXPECT_EQ(after(game({"@."}, {"[ wait agent ] -> [ right agent ]"}), "w"), ".@");
  EXPECT_EQ(after(game({"@k."}, {"[ wait agent key ] -> [ pick_up agent key ]"}), "rwr"), "..@");
  EXPECT_EQ(after(game({"@k."}, {"[ pick_up agent ] -> [ agent ]"}), "rpr"), ".k@");
}

TEST(Intents, TheAgentIsStoppedByItsLayerUnlessThatIsPushable) {
  EXPECT_EQ(after(game({"A@$."}, {"layer agent apple box"}), "l"), "A@$.");
  EXPECT_EQ(after(game({"A@$."}, {"layer agent apple box"}), "r"), "A.@$");
}

TEST(Intents, RigidCoversTheAgentsStep) {
  const std::string together = "[ moving agent ] [ rock ] -> [ moving agent ] [ moving rock ]";
  EXPECT_EQ(after(game({"@#", "r."}, {together}), "r"), "@#/.r");
  EXPECT_EQ(after(game({"@#", "r."}, {"rigid " + together}), "r"), "@#/r.");
  EXPECT_EQ(after(game({"@.", "r."}, {"rigid " + together}), "r"), ".@/.r");
  EXPECT_EQ(after(game({"@.", "r#"}, {"rigid " + together}), "r"), ".@/r#");
}

TEST(Intents, RulesSeeWhereTheBeforePhaseLeftAPatrol) {
  const Symbols patrol{{'x', {pieces::patrol()}}};
  const State state = play(game({"x..@"}, {"[ monster ] -> [ monster mark ]"}, patrol), "w");
  EXPECT_EQ(picture(state), ".m.@");
}

TEST(Actions, AreNumberedFromSevenWithTheirKeys) {
  const State state = play(game({"@"}, {"[ action agent ] -> [ agent gem ]", "action swap Q", "action zap"}));
  ASSERT_EQ(state.actions().size(), 10U);
  EXPECT_EQ(state.actions().name(static_cast<Action>(7)), "swap");
  EXPECT_EQ(state.actions()[static_cast<Action>(7)].key, "Q");
  EXPECT_EQ(state.actions()[static_cast<Action>(8)].key, "");
  EXPECT_EQ(state.actions().name(static_cast<Action>(9)), "action");
}

TEST(Actions, NoactionLeavesOutTheFifthKey) {
  EXPECT_EQ(play(game({"@"}, {"noaction", "[ action agent ] -> [ agent gem ]"})).actions().size(), 7U);
}

/// The actions on which the modifier matches the agent.
std::string actions_matching(const std::string& modifier) {
  const State start =
      play(game({"@"}, {"action swap", "[ action gem ] -> [ gem ]", "[ " + modifier + " agent ] -> [ agent mark ]"}));
  std::vector<Action> found;
  for (const Action action : start.actions().all()) {
    State state = start;
    step(state, action);
    if (kinds_at(state, {0, 0}) == "agent mark") found.push_back(action);
  }
  return start.actions().text(found);
}

TEST(Actions, EachIsAModifierAndMovingCoversFive) {
  for (const char* name : {"swap", "action", "wait", "pick_up", "use_key", "left"})
    EXPECT_EQ(actions_matching(name), name);
  EXPECT_EQ(actions_matching("moving"), "up,down,left,right,action");
  EXPECT_EQ(actions_matching("stationary"), "use_key,pick_up,wait");
}

TEST(Actions, ASwapChangesCharacters) {
  State state = play(game({"@.#z."}, {"action swap", "[ swap agent ] [ sleeper ] -> [ sleeper ] [ agent ]"}));
  act(state, "swap");
  act(state, "right");
  EXPECT_EQ(picture(state), "z.#.@");
  EXPECT_EQ(state.turn(), 2);
  EXPECT_EQ(state.agent(), state.find("hero"));
}

Symbols second_agent() { return {{'a', {EntitySpec::of("agent")}}}; }

TEST(Players, ByDefaultOnlyTheActingAgentGetsTheAction) {
  EXPECT_EQ(after(game({"@.", "a."}, {kPushRocks}, second_agent()), "r"), ".@/@.");
}

TEST(Players, EveryPieceOfTheGroupGetsIt) {
  EXPECT_EQ(
      after(game({"@..", "P..", "r@."}, {"player = agent or pawn or rock"}, {{'@', {EntitySpec::of("agent")}}}), "r"),
      ".@./.P./.r@");
}

TEST(Players, AnAgentOutsideTheGroupStandsStill) {
  EXPECT_EQ(after(game({"@.", "P."}, {"player = pawn"}), "r"), "@./.P");
}

TEST(Players, ALevelNeedsNoAgentOnlyIfItSaysWhoPlays) {
  const State state = play(game({"P.E", "P#E"}, {"player = pawn", "win some pawn on exit"}), "rr");
  EXPECT_EQ(picture(state), "..P/P#E");
  EXPECT_EQ(state.status(), GameStatus::won);
  EXPECT_FALSE(to_state(game({"P.E"}, {"win some pawn on exit"}), standard_catalog()));
}

TEST(Players, ARemovedAgentLosesUnlessTheRulesSayWhoPlays) {
  const std::string vanish = "late [ agent gem ] -> [ pawn ]";
  EXPECT_EQ(play(game({"@o."}, {vanish}), "r").status(), GameStatus::lost);
  const State state = play(game({"@o."}, {"player = agent or pawn", vanish}), "rr");
  EXPECT_EQ(state.status(), GameStatus::playing);
  EXPECT_EQ(picture(state), "..P");
}

TEST(Players, ADeadAgentAlwaysLoses) {
  EXPECT_EQ(play(game({"@~", "P."}, {"player = agent or pawn"}), "r").status(), GameStatus::lost);
}

TEST(Players, AMadeAgentPlays) {
  const Level level = game({"P$.."}, {"player = pawn or agent", "[ wait pawn ] -> [ agent ]"});
  EXPECT_EQ(after(level, "wrr"), "..@$");
}

GameStatus status_after(const Lines& rows, const Lines& rules, std::string_view letters) {
  return play(game(rows, rules), letters).status();
}

TEST(Endings, EveryWinLineMustHold) {
  const Lines rules{"late [ agent gem ] -> [ agent ]", "win no gem", "win any agent on mark"};
  EXPECT_EQ(status_after({"m@o"}, rules, "l"), GameStatus::playing);
  EXPECT_EQ(status_after({"m@o"}, rules, "r"), GameStatus::playing);
  EXPECT_EQ(status_after({"m@o"}, rules, "rll"), GameStatus::won);
}

TEST(Endings, AnyLoseLineLosesAndBeatsAWin) {
  const Lines rules{kPushRocks, "lose no agent on floor", "lose some rock on lava", "win some agent on mark"};
  const Symbols on_mark{{'x', {EntitySpec::of("mark"), EntitySpec::of("rock")}}};
  EXPECT_EQ(status_after({"@r.~"}, rules, "r"), GameStatus::playing);
  EXPECT_EQ(status_after({"@r.~"}, rules, "rr"), GameStatus::lost);
  EXPECT_EQ(play(game({"@x."}, rules, on_mark), "r").status(), GameStatus::won);
  EXPECT_EQ(play(game({"@x~"}, rules, on_mark), "r").status(), GameStatus::lost);
}

TEST(Endings, AllHoldsOfNoneAndNothingIsJudgedBeforeAnAction) {
  EXPECT_EQ(status_after({"@"}, {"win all rock on exit"}, ""), GameStatus::playing);
  EXPECT_EQ(status_after({"@"}, {"win all rock on exit"}, "w"), GameStatus::won);
}

TEST(Endings, WinLinesReplaceTheDefaultObjectiveAndAddToANamedOne) {
  Level level = game({"Eo@x"}, {"win some agent on gem"}, {{'x', {EntitySpec::of("exit"), EntitySpec::of("gem")}}});
  EXPECT_EQ(play(level, "l").status(), GameStatus::won);
  level.objective.name = "exit";
  EXPECT_EQ(play(level, "ll").status(), GameStatus::playing);
  EXPECT_EQ(play(level, "r").status(), GameStatus::won);
}

TEST(Endings, WithOnlyLoseLinesTheDefaultObjectiveStays) {
  EXPECT_EQ(status_after({"o@E"}, {"lose some agent on gem"}, "r"), GameStatus::won);
  EXPECT_EQ(status_after({"o@E"}, {"lose some agent on gem"}, "l"), GameStatus::lost);
}

TEST(Endings, ASideMayHaveSeveralTerms) {
  const Symbols marked{{'x', {EntitySpec::of("gem"), EntitySpec::of("mark")}}};
  const Level level = game({"x@o"}, {"win some agent on gem no mark"}, marked);
  EXPECT_EQ(play(level, "l").status(), GameStatus::playing);
  EXPECT_EQ(play(level, "r").status(), GameStatus::won);
}

TEST(Endings, EachPieceOfACellMayFindItsOwnPartner) {
  const auto numbered = [](const char* prefab, int value) {
    return EntitySpec::of(prefab).set("tile", "value", value);
  };
  const Symbols pile{{'x', {numbered("gem", 1), numbered("gem", 2), numbered("mark", 1), numbered("mark", 2)}}};
  const Level level = game({"@x"}, {"win all gem{tile.value = n} on mark{tile.value != n}"}, pile);
  EXPECT_EQ(play(level, "w").status(), GameStatus::won);
}

TEST(Endings, ADeadAgentDoesNotWin) {
  EXPECT_EQ(status_after({"@~"}, {"win some agent on lava"}, "r"), GameStatus::lost);
}

TEST(Endings, LateRulesRunBeforeTheJudgement) {
  EXPECT_EQ(status_after({"@o"}, {"late [ agent gem ] -> [ agent ]", "lose some agent on gem"}, "r"),
            GameStatus::playing);
}

}  // namespace
}  // namespace gridwright::testing
