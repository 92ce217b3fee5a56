// What the solver makes of rules: equal boards have equal keys, and rules cost only what they touch.

#include <gmock/gmock.h>

#include "engine/language/systems.hpp"
#include "engine/solver/search_space.hpp"
#include "tests/language/games.hpp"
#include "tests/support/board_search.hpp"

namespace gridwright::testing {
namespace {

/// The level cannot be won, and no piece of it has an order that matters.
void expect_a_state_for_each_board(const Level& level, std::size_t boards) {
  const State start = play(level);
  EXPECT_EQ(search_boards(start, 5000, EntityOrder::ignored).boards, boards);
  for (const int threads : {1, 2}) {
    const Solution solution = solve(start, {.max_states = 20'000, .plain = true, .threads = threads});
    EXPECT_EQ(solution.verdict, Verdict::unsolvable);
    EXPECT_EQ(solution.states, boards);
  }
}

constexpr const char* kNeverWon = "win some agent on wall";

TEST(Keys, PiecesThatAreMadeAndRemovedAreKnownByTheirCells) {
  const Lines toggling{"action flip", "[ flip agent gem ] -> [ agent ]", "[ flip agent ] -> [ agent gem ]", kNeverWon};
  expect_a_state_for_each_board(game({"@..", "..#"}, toggling), 5 * 32);
  expect_a_state_for_each_board(game({"@oo", "o.#"}, toggling), 5 * 32);
}

TEST(Keys, APieceThatIsMadeAgainIsThePieceThatItWas) {
  const Lines turning{"action flip", "[ flip agent | box ] -> [ agent | rock ]",
                      "[ flip agent | rock ] -> [ agent | box ]", kNeverWon};
  expect_a_state_for_each_board(game({"$@$#"}, turning), 4);
  expect_a_state_for_each_board(game({"$@.$#"}, turning), 2 * 4);
}

TEST(Keys, MadeHazardsAreKnownByTheirCells) {
  for (const std::string piece : {"spike", "lava", "monster"}) {
    SCOPED_TRACE(piece);
    const Lines rules{"player = pawn", "action flip", "[ flip pawn " + piece + " ] -> [ pawn ]",
                      "[ flip pawn ] -> [ pawn " + piece + " ]", "win no pawn"};
    expect_a_state_for_each_board(game({"P..."}, rules), 4 * 16);
  }
}

std::size_t boards_of(const Level& level) { return search_boards(play(level), 5000, EntityOrder::ignored).boards; }

TEST(Keys, ItDoesNotMatterWhichBoxSurvivesAMerge) {
  const Level level =
      game({"@....", ".33..", ".3..#"},
           {"[ > agent | box{tile.value = n} | box{tile.value = n} ] -> [ > agent | | box{tile.value = n + 1} ]",
            kNeverWon});
  expect_a_state_for_each_board(level, boards_of(level));
}

TEST(Keys, SwitchingCharactersAddsNoStates) {
  const Level level =
      game({"@.z", "z.#"}, {"action swap", "[ swap agent ] [ sleeper ] -> [ sleeper ] [ agent ]", kNeverWon});
  expect_a_state_for_each_board(level, boards_of(level));
}

TEST(Keys, SpawnedBoxesAreInterchangeableInALevelWithoutRules) {
  const auto spawner = [](int down) {
    return EntitySpec::of("trigger")
        .set("trigger", "spawn", "box")
        .set("trigger", "spawn_offset", Value::list({0, down}));
  };
  const Level level = board({"x@x#E", "...##", ".$.##"}, {{'x', {spawner(1)}}});
  expect_a_state_for_each_board(level, boards_of(level));
}

TEST(Keys, MessagesAndSoundsLeadToNoEndlessStates) {
  const Solution solution = solve(play(game({"@o#"}, {"late [ agent gem ] -> sfx1 message Hello", kNeverWon})),
                                  {.max_states = 100, .plain = true});
  EXPECT_EQ(solution.verdict, Verdict::unsolvable);
}

TEST(Solving, ACheckpointIsPartOfTheState) {
  // Only a restart gets out of the trap with the gem gone, and only if that was saved.
  const Level level = game({"E@oAm"}, {"late [ agent gem ] -> [ agent ]", "[ wait agent apple ] -> checkpoint",
                                       "late [ agent mark ] -> restart", "win no gem", "win some agent on exit"});
  EXPECT_EQ(solve(play(level)).minimum(), 3);
  EXPECT_EQ(solve(play(game({"@Am#"}, {"[ wait agent ] -> checkpoint", "late [ agent mark ] -> restart", kNeverWon})),
                  {.max_states = 1000})
                .verdict,
            Verdict::unsolvable);
}

TEST(Solving, TheSolverTakesOwnActionsAndAvoidsLosses) {
  const State swapping = play(game({"@#zE"}, {"action swap", "[ swap agent ] [ sleeper ] -> [ sleeper ] [ agent ]"}));
  EXPECT_EQ(swapping.actions().text(solve(swapping).actions), "swap,right");
  EXPECT_EQ(solve(play(game({"@oE", "..."}, {"lose some agent on gem"}))).minimum(), 4);
}

TEST(Solving, AShortcutThatARuleMakesIsNotEstimatedAway) {
  Level level = game({"$@...E", "######"}, {"right [ wait agent ] [ box ] [ exit ] -> [ agent ] [ ] [ exit box ]"});
  level.objective.name = "push";
  EXPECT_EQ(solve(play(level)).minimum(), 1);
  EXPECT_EQ(solve(play(game({"@#E"}, {"[ > agent | wall ] -> [ > agent | ]"}))).minimum(), 2);
}

TEST(Solving, ForbiddingARuleTellsWhetherEveryWinFiresIt) {
  const Lines rules{"( digs )", "must_use [ > agent | wall ] -> [ > agent | ]"};
  EXPECT_EQ(solve(language::forbidding(play(game({"@#E", "..."}, rules)), 2)).minimum(), 4);
  EXPECT_EQ(solve(language::forbidding(play(game({"@#E"}, rules)), 2)).verdict, Verdict::unsolvable);
}

TEST(Solving, ARuleThatMatchesButChangesNothingHasNotFired) {
  EXPECT_EQ(solve(language::forbidding(play(game({"@.E"}, {"[ agent ] -> [ agent ]"})), 1)).minimum(), 2);
}

bool is_scenery_at(const State& state, Cell cell) { return state.entities_at(cell).back().is_scenery(); }

TEST(Promises, WhatRulesOnlyReadStaysScenery) {
  const State state = play(game({"@r#Eom"}, {"[ > agent | rock | no wall ] -> [ > agent | > rock | ]",
                                             "late [ rock gem | mark ] -> [ rock | mark ]", "win all rock on exit"}));
  for (const int x : {2, 3, 5}) EXPECT_TRUE(is_scenery_at(state, {x, 0})) << x;
  for (const int x : {1, 4}) EXPECT_FALSE(is_scenery_at(state, {x, 0})) << x;
}

bool tries_wait(const std::string& rule) {
  return std::ranges::count(narrow(play(game({"@r..o"}, {rule, "win some rock on gem"}))).actions, Action::wait) > 0;
}

TEST(Promises, WaitIsSkippedWhereItCanDoNothing) {
  EXPECT_FALSE(tries_wait("[ > agent | rock ] -> [ > agent | > rock ]"));
  EXPECT_TRUE(tries_wait("[ wait agent | rock ] -> [ agent | > rock ]"));
  EXPECT_TRUE(tries_wait("[ rock ] -> [ right rock ]"));
  EXPECT_TRUE(tries_wait("late once right [ rock | ] -> [ | rock ]"));
}

TEST(Promises, UnsolvableNeedsNoTurnLimit) {
  const Level level = game({"@.r#E"}, {"[ < agent | rock ] -> [ < agent | < rock ]", "win all rock on exit"});
  for (const bool plain : {true, false})
    EXPECT_EQ(solve(play(level), {.max_states = 100, .plain = plain}).verdict, Verdict::unsolvable);
}

TEST(Promises, WithChanceNoTwoTurnsAreAlike) {
  const Level level = game({"@#o"}, {"random [ gem ] -> [ randomdir gem ]", kNeverWon});
  EXPECT_EQ(solve(play(level), {.max_states = 200, .plain = true}).verdict, Verdict::unknown);
}

}  // namespace
}  // namespace gridwright::testing
